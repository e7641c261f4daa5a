package org.jmpirun.mpj.api;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The operations in {@link MPI}, and which of them the library can do. */
enum PredefinedOp {
  MAX(1),
  MIN(2),
  SUM(3),
  PROD(4),
  LAND(5),
  BAND(6),
  LOR(7),
  BOR(8),
  LXOR(9),
  BXOR(10),
  MAXLOC(11),
  MINLOC(12);

  /** MPJ Express's number. */
  final int code;

  PredefinedOp(int code) {
    this.code = code;
  }

  void requireFit(Datatype type) {
    BaseType base = type.map.base;
    boolean number = base != BaseType.BOOLEAN && !base.hasOpenLength();
    boolean fits =
        switch (this) {
          case MAX, MIN, SUM, PROD -> number;
          case LAND, LOR, LXOR -> base == BaseType.BOOLEAN;
          case BAND, BOR, BXOR -> number && !base.element.isFloating();
          case MAXLOC, MINLOC -> number && type.map.size % 2 == 0;
        };
    if (!fits) {
      throw new MPIException(
          "MPI."
              + this
              + " cannot combine MPI."
              + base
              + (this == MAXLOC || this == MINLOC ? ": it takes pairs, such as MPI.INT2" : ""));
    }
  }

  /** Null where {@link #combine} must do the work. The library's bytes have no sign. */
  mpi.@Nullable Op inLibrary(BaseType base) {
    return switch (this) {
      case MAX -> base == BaseType.BYTE ? null : mpi.MPI.MAX;
      case MIN -> base == BaseType.BYTE ? null : mpi.MPI.MIN;
      case SUM -> mpi.MPI.SUM;
      case PROD -> mpi.MPI.PROD;
      case LAND -> mpi.MPI.LAND;
      case BAND -> mpi.MPI.BAND;
      case LOR -> mpi.MPI.LOR;
      case BOR -> mpi.MPI.BOR;
      case LXOR -> mpi.MPI.LXOR;
      case BXOR -> mpi.MPI.BXOR;
      case MAXLOC, MINLOC -> null;
    };
  }

  /** Combines two compact arrays into the second. Of equal values, the lower location wins. */
  void combine(Object in, Object inOut) {
    int sign = this == MAX || this == MAXLOC ? 1 : -1;
    int width = this == MAXLOC || this == MINLOC ? 2 : 1;
    for (int i = 0; i < Array.getLength(in); i += width) {
      int order = sign * compare(in, inOut, i);
      if (order > 0 || (order == 0 && width == 2 && compare(in, inOut, i + 1) < 0)) {
        System.arraycopy(in, i, inOut, i, width);
      }
    }
  }

  private static int compare(Object left, Object right, int i) {
    if (left instanceof byte[] bytes) {
      return Byte.compare(bytes[i], ((byte[]) right)[i]);
    }
    // Adding zero makes the two zeros equal.
    return left instanceof double[] || left instanceof float[]
        ? Double.compare(Array.getDouble(left, i) + 0.0, Array.getDouble(right, i) + 0.0)
        : Long.compare(Array.getLong(left, i), Array.getLong(right, i));
  }
}
