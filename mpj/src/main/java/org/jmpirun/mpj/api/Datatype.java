package org.jmpirun.mpj.api;

/**
 * Which elements of an array make an item. Sizes, extents, strides and displacements count array
 * elements, never bytes.
 */
public abstract class Datatype implements Freeable {
  /** MPJ Express's number for the kind of array. */
  public int baseType;

  final TypeMap map;

  public Datatype() {
    this(TypeMap.dense(BaseType.NONE, 0));
  }

  Datatype(TypeMap map) {
    this.map = map;
    baseType = map.base.code;
  }

  public int getType() {
    return baseType;
  }

  /** The bytes of one item; 0 for objects and packed data. */
  public int getByteSize() {
    return map.base.hasOpenLength() ? 0 : map.size * map.base.element.bytes();
  }

  public int Extent() throws MPIException {
    return map.extent();
  }

  public int Size() throws MPIException {
    return map.size;
  }

  public int Lb() throws MPIException {
    return map.lb;
  }

  public int Ub() throws MPIException {
    return map.ub;
  }

  /** A datatype is ready for use without this. */
  public void Commit() throws MPIException {}

  /** A datatype holds nothing outside the heap. */
  @Override
  public void free() {}

  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  public static Datatype Contiguous(int count, Datatype oldtype) throws MPIException {
    return new Contiguous(count, oldtype);
  }

  /** The stride counts extents of the old type. */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return new Vector(count, blocklength, stride, oldtype, false);
  }

  /** The stride counts array elements. */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return new Vector(count, blocklength, stride, oldtype, true);
  }

  /** The displacements count extents of the old type. */
  public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return new Indexed(blocklengths, displacements, oldtype, false);
  }

  /** The displacements count array elements. */
  public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    return new Indexed(blocklengths, displacements, oldtype, true);
  }

  /** All the types but {@link MPI#LB} and {@link MPI#UB} must describe the same kind of array. */
  public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return new Struct(blocklengths, displacements, types);
  }

  static void requireEntries(String what, int length, int needed) {
    if (length < needed) {
      throw new MPIException(
          "the array of " + what + " has " + length + " entries, but needs " + needed);
    }
  }
}
