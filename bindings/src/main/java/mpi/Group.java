package mpi;

import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;

/** An ordered set of processes. No call here communicates. */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Group implements Freeable, AutoCloseable {
  private static final long NULL = Handle.GROUP_NULL.value();
  private static final int RANGE_LENGTH = 3;

  /** The library's handle. */
  protected long handle;

  /** Wraps a handle. */
  protected Group(long handle) {
    this.handle = handle;
  }

  /** The handle of the group without members. */
  protected static long getEmpty() {
    return Handle.GROUP_EMPTY.value();
  }

  /** The number of members. */
  public int getSize() throws MPIException {
    return Routine.Group_size.intResult(live());
  }

  /** This process's rank, or {@link MPI#UNDEFINED} if it is no member. */
  public int getRank() throws MPIException {
    return Routine.Group_rank.intResult(live());
  }

  /**
   * The ranks in the second group of these members of the first; {@link MPI#UNDEFINED} for those
   * not in it.
   */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    try (Call call = Call.blocking()) {
      long ranks2 =
          call.values(group1.live(), ranks1.length)
              .ints(ranks1)
              .value(group2.live())
              .outputInts(ranks1.length);
      call.run(Routine.Group_translate_ranks);
      return Memory.getInts(ranks2, ranks1.length);
    }
  }

  /** {@link MPI#IDENT}, {@link MPI#SIMILAR} if only the order differs, or {@link MPI#UNEQUAL}. */
  public static int compare(Group group1, Group group2) throws MPIException {
    return Routine.Group_compare.intResult(group1.live(), group2.live());
  }

  /** The first group's members, then the second's other members. */
  public static Group union(Group group1, Group group2) throws MPIException {
    return new Group(Routine.Group_union.result(group1.live(), group2.live()));
  }

  /** The first group's members that are in the second. */
  public static Group intersection(Group group1, Group group2) throws MPIException {
    return new Group(Routine.Group_intersection.result(group1.live(), group2.live()));
  }

  /** The first group's members that are not in the second. */
  public static Group difference(Group group1, Group group2) throws MPIException {
    return new Group(Routine.Group_difference.result(group1.live(), group2.live()));
  }

  /** The members with these ranks, in this order. */
  public Group incl(int[] ranks) throws MPIException {
    return select(Routine.Group_incl, ranks.length, ranks);
  }

  /** The members other than those with these ranks. */
  public Group excl(int[] ranks) throws MPIException {
    return select(Routine.Group_excl, ranks.length, ranks);
  }

  /** The members in these ranges, each given as first rank, last rank and stride. */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return select(Routine.Group_range_incl, ranges.length, flatten(ranges));
  }

  /** The members outside these ranges, each given as first rank, last rank and stride. */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return select(Routine.Group_range_excl, ranges.length, flatten(ranges));
  }

  /** Frees the group. Communicators made from it are not affected. */
  @Override
  public void free() throws MPIException {
    if (isPredefined()) {
      throw Errors.predefined(Constant.ERR_GROUP, "group");
    }
    // Empty results share the predefined handle, which not every library lets one free.
    handle = live() == getEmpty() ? NULL : Routine.Group_free.update(handle);
  }

  /** Frees the group, unless it is predefined or already freed. */
  @Override
  public void close() throws MPIException {
    if (!isNull() && !isPredefined()) {
      free();
    }
  }

  /** Whether this is freed. */
  public boolean isNull() {
    return handle == NULL;
  }

  /** Such as {@code Group[rank 1 of 4]}. */
  @Override
  public String toString() {
    return Descriptions.of(this);
  }

  long live() throws MPIException {
    if (isNull()) {
      throw Errors.nullHandle(Constant.ERR_GROUP, "group");
    }
    return handle;
  }

  private boolean isPredefined() {
    return equals(MPI.GROUP_EMPTY);
  }

  private Group select(Routine routine, int count, int[] values) throws MPIException {
    try (Call call = Call.blocking()) {
      return new Group(call.values(live(), count).ints(values).result(routine));
    }
  }

  private static int[] flatten(int[][] ranges) throws MPIException {
    int[] flat = new int[ranges.length * RANGE_LENGTH];
    for (int i = 0; i < ranges.length; i++) {
      Errors.requireLength("a range", ranges[i].length, RANGE_LENGTH);
      System.arraycopy(ranges[i], 0, flat, i * RANGE_LENGTH, RANGE_LENGTH);
    }
    return flat;
  }
}
