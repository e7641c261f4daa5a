package org.jmpirun.mpj.api;

/** Blocks of several types, all within one array. */
public class Struct extends Datatype {
  public Struct(int[] blocklengths, int[] displacements, Datatype[] types) throws MPIException {
    super(map(blocklengths, displacements, types));
  }

  private static TypeMap map(int[] blocklengths, int[] displacements, Datatype[] types) {
    requireEntries("displacements", displacements.length, blocklengths.length);
    requireEntries("datatypes", types.length, blocklengths.length);
    TypeMap.Builder builder = new TypeMap.Builder();
    for (int i = 0; i < blocklengths.length; i++) {
      builder.add(displacements[i], blocklengths[i], types[i].map);
    }
    return builder.build();
  }
}
