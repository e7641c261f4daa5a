package org.jmpirun.mpj.api;

/** Equal blocks at equal distances. */
public class Vector extends Datatype {
  /** With {@code unitExtent}, the stride counts array elements. */
  public Vector(int count, int blocklength, int stride, Datatype oldtype, boolean unitExtent)
      throws MPIException {
    super(
        map(
            count,
            blocklength,
            (long) stride * (unitExtent ? 1 : oldtype.map.extent()),
            oldtype.map));
  }

  private static TypeMap map(int count, int blocklength, long stride, TypeMap item) {
    if (count < 0) {
      throw new MPIException("a vector cannot have " + count + " blocks");
    }
    TypeMap.Builder builder = new TypeMap.Builder().add(0, 0, item);
    for (int i = 0; i < count; i++) {
      builder.add(i * stride, blocklength, item);
    }
    return builder.build();
  }
}
