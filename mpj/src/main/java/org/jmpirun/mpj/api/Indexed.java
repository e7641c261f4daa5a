package org.jmpirun.mpj.api;

/** Blocks of one type at any displacements. */
public class Indexed extends Datatype {
  /** With {@code unitExtent}, the displacements count array elements. */
  public Indexed(int[] blocklengths, int[] displacements, Datatype oldtype, boolean unitExtent)
      throws MPIException {
    super(map(blocklengths, displacements, unitExtent ? 1 : oldtype.map.extent(), oldtype.map));
  }

  private static TypeMap map(int[] blocklengths, int[] displacements, long unit, TypeMap item) {
    requireEntries("displacements", displacements.length, blocklengths.length);
    TypeMap.Builder builder = new TypeMap.Builder().add(0, 0, item);
    for (int i = 0; i < blocklengths.length; i++) {
      builder.add(displacements[i] * unit, blocklengths[i], item);
    }
    return builder.build();
  }
}
