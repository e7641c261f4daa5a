package mpi;

import java.util.List;

/**
 * The text of handles and statuses. Debuggers and loggers ask at any time and on any thread, so
 * this makes only the queries that are always allowed, and never throws.
 */
final class Descriptions {
  private static final List<String> BASIC_TYPES =
      List.of(
          ("DATATYPE_NULL BYTE CHAR SHORT BOOLEAN INT LONG FLOAT DOUBLE PACKED INT2 SHORT_INT"
                  + " LONG_INT FLOAT_INT DOUBLE_INT FLOAT_COMPLEX DOUBLE_COMPLEX")
              .split(" "));

  private Descriptions() {}

  static String of(Comm comm) {
    return describe(
        comm,
        comm.isNull(),
        () -> {
          String name = comm.getName();
          return (name.isEmpty() ? "" : name + ", ")
              + place(comm.getRank(), comm.getSize())
              + (comm.isInter() ? ", " + comm.membership().peers() + " remote" : "");
        });
  }

  static String of(Group group) {
    return describe(group, group.isNull(), () -> place(group.getRank(), group.getSize()));
  }

  static String of(Status status) {
    String envelope = "source=" + status.getSource() + ", tag=" + status.getTag();
    return Lifecycle.isRunning()
        ? describe(
            status, false, () -> envelope + ", bytes=" + status.getElementsX(MPI.BYTE).getCount())
        : "Status[" + envelope + "]";
  }

  /** A predefined datatype, by its number. */
  static String basicType(int number) {
    return "MPI." + BASIC_TYPES.get(number);
  }

  /** Such as {@code Group[rank 1 of 4]}. */
  static String describe(Object handle, boolean isNull, Unchecked<String> details) {
    String name = handle.getClass().getSimpleName();
    try {
      return name + "[" + (isNull ? "null" : details.call()) + "]";
    } catch (MPIException e) {
      return name + "[MPI is not running]";
    }
  }

  private static String place(int rank, int size) {
    return rank == MPI.UNDEFINED ? size + " other ranks" : "rank " + rank + " of " + size;
  }
}
