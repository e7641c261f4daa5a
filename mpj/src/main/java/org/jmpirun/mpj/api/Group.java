package org.jmpirun.mpj.api;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An ordered set of ranks. */
public class Group implements Freeable {
  public static final int EMPTY = 3;

  /** The members' ranks in the world. */
  final int[] members;

  Group(int... members) {
    this.members = members;
  }

  /** Frees the engine's group. */
  static Group taking(mpi.Group group) throws mpi.MPIException {
    try (group;
        mpi.Group world = mpi.MPI.COMM_WORLD.getGroup()) {
      return new Group(
          mpi.Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), world));
    }
  }

  /** A group holds nothing outside the heap. */
  @Override
  public void free() {}

  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  public int Size() throws MPIException {
    return members.length;
  }

  /** {@link MPI#UNDEFINED} if this process is no member. */
  public int Rank() throws MPIException {
    int self = MPI.COMM_WORLD.Rank();
    return IntStream.range(0, members.length)
        .filter(i -> members[i] == self)
        .findAny()
        .orElse(MPI.UNDEFINED);
  }

  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2)
      throws MPIException {
    Map<Integer, Integer> places = group2.places();
    return IntStream.of(ranks1)
        .map(rank -> places.getOrDefault(group1.member(rank), MPI.UNDEFINED))
        .toArray();
  }

  public static int Compare(Group group1, Group group2) throws MPIException {
    if (Arrays.equals(group1.members, group2.members)) {
      return MPI.IDENT;
    }
    return group1.places().keySet().equals(group2.places().keySet()) ? MPI.SIMILAR : MPI.UNEQUAL;
  }

  public static Group Union(Group group1, Group group2) throws MPIException {
    return new Group(
        IntStream.concat(IntStream.of(group1.members), IntStream.of(group2.members))
            .distinct()
            .toArray());
  }

  public static Group Intersection(Group group1, Group group2) throws MPIException {
    return new Group(IntStream.of(group1.members).filter(group2.places()::containsKey).toArray());
  }

  public static Group Difference(Group group1, Group group2) throws MPIException {
    Map<Integer, Integer> places = group2.places();
    return new Group(
        IntStream.of(group1.members).filter(member -> !places.containsKey(member)).toArray());
  }

  public Group Incl(int[] ranks) throws MPIException {
    if (IntStream.of(ranks).distinct().count() < ranks.length) {
      throw new MPIException("a rank is named twice in " + Arrays.toString(ranks));
    }
    return new Group(IntStream.of(ranks).map(this::member).toArray());
  }

  public Group Excl(int[] ranks) throws MPIException {
    return Difference(this, Incl(ranks));
  }

  /** Each range is a first rank, a last rank and a stride. */
  public Group Range_incl(int[][] ranges) throws MPIException {
    return Incl(Stream.of(ranges).flatMapToInt(this::ranksIn).toArray());
  }

  public Group Range_excl(int[][] ranges) throws MPIException {
    return Difference(this, Range_incl(ranges));
  }

  private IntStream ranksIn(int[] range) {
    if (range.length != 3 || range[2] == 0) {
      throw new MPIException(
          Arrays.toString(range)
              + " is no range: give a first rank, a last rank and a stride other than 0");
    }
    // One more than the group has is enough to meet a rank that it lacks.
    int count =
        Math.clamp(Math.floorDiv((long) range[1] - range[0], range[2]) + 1, 0, members.length + 1);
    return IntStream.range(0, count).map(i -> range[0] + i * range[2]);
  }

  private int member(int rank) {
    if (rank < 0 || rank >= members.length) {
      throw new MPIException("there is no rank " + rank + " in a group of " + members.length);
    }
    return members[rank];
  }

  /** Ranks here, by rank in the world. */
  private Map<Integer, Integer> places() {
    return IntStream.range(0, members.length)
        .boxed()
        .collect(Collectors.toMap(i -> members[i], i -> i));
  }
}
