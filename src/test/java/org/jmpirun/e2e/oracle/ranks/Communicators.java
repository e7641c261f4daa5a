package org.jmpirun.e2e.oracle.ranks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.Comm;
import mpi.GraphComm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.cases.CommKind;

/** Makes the communicator that a case names. Those without a topology are kept for later cases. */
final class Communicators {
  private final Map<List<Object>, Optional<Peers>> kept = new HashMap<>();
  private final Intracomm world = MPI.COMM_WORLD;

  /** Collective over the world. Empty on the ranks that sit the case out. */
  Optional<Peers> of(Case spec) throws MPIException {
    CommKind kind = spec.choice("comm", CommKind.class);
    int ranks = spec.number("ranks");
    int variant = spec.has("variant") ? spec.number("variant") : 0;
    if (kind.compareTo(CommKind.CARTESIAN) < 0) {
      return cached(kind, ranks, variant);
    }
    Optional<Peers> base = cached(CommKind.INTRA, ranks, 0);
    return base.isEmpty() ? base : Optional.of(Topologies.over(base.get(), kind, spec));
  }

  void release(Peers peers) throws MPIException {
    if (peers.comm() instanceof CartComm || peers.comm() instanceof GraphComm) {
      peers.comm().free();
    }
  }

  private Optional<Peers> cached(CommKind kind, int ranks, int variant) throws MPIException {
    List<Object> key = List.of(kind, ranks, variant);
    if (!kept.containsKey(key)) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, world.getSize()).boxed().toList());
      if (kind == CommKind.SHUFFLED || variant > 0) {
        Collections.shuffle(order, new Random(31L * ranks + variant));
      }
      List<Integer> members = order.subList(0, ranks);
      kept.put(
          key,
          switch (kind) {
            case INTER ->
                inter(members, List.of(ranks / 2, 1, Math.max(1, ranks - 2)).get(variant));
            case HOST -> Optional.of(host());
            default -> intra(members);
          });
    }
    return kept.get(key);
  }

  private Optional<Peers> intra(List<Integer> members) throws MPIException {
    int self = world.getRank();
    boolean whole = members.equals(IntStream.range(0, world.getSize()).boxed().toList());
    int rank = members.indexOf(self);
    Intracomm comm = whole ? world : world.split(rank < 0 ? MPI.UNDEFINED : 0, rank);
    return rank < 0
        ? Optional.empty()
        : Optional.of(Peers.groups(comm, self, members, members, members));
  }

  private Optional<Peers> inter(List<Integer> members, int firstSize) throws MPIException {
    int self = world.getRank();
    int place = members.indexOf(self);
    List<List<Integer>> groups =
        List.of(members.subList(0, firstSize), members.subList(firstSize, members.size()));
    int side = place < firstSize ? 0 : 1;
    try (Intracomm half = world.split(place < 0 ? MPI.UNDEFINED : side, place)) {
      if (place < 0) {
        return Optional.empty();
      }
      List<Integer> remote = groups.get(1 - side);
      Comm comm = world.createIntercomm(half, 0, remote.getFirst(), 0);
      comm.setErrhandler(MPI.ERRORS_RETURN);
      return Optional.of(Peers.groups(comm, self, members, groups.get(side), remote));
    }
  }

  private Peers host() throws MPIException {
    Intracomm comm = world.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL);
    int[] ranks = new int[comm.getSize()];
    comm.allGather(new int[] {world.getRank()}, 1, MPI.INT, ranks, 1, MPI.INT);
    List<Integer> members = IntStream.of(ranks).boxed().toList();
    return Peers.groups(comm, world.getRank(), members, members, members);
  }
}
