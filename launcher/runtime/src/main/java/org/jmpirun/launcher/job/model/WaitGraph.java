package org.jmpirun.launcher.job.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.Operation;
import org.jmpirun.launcher.recorder.Operation.Communicator;
import org.jmpirun.launcher.recorder.PresentCall;

/** Who waits for whom, from one sample of the running ranks. */
public final class WaitGraph {
  /** The ranks in it are those that are in the same collective. */
  private record Meeting(int world, String call, Optional<Communicator> communicator) {}

  /** These name no communicator, but wait for the whole world. */
  private static final Set<String> OF_THE_WORLD =
      Set.of("MPI_Init", "MPI_Init_thread", "MPI_Finalize");

  private final RankLocations locations;
  private final Map<RankId, RankSample> samples = new TreeMap<>(RankLocations.ORDER);
  private final Map<Meeting, BitSet> present = new HashMap<>();
  private final Map<Meeting, List<Integer>> absent = new HashMap<>();
  private final Map<Meeting, String> descriptions = new HashMap<>();

  public WaitGraph(List<RankSample> ranks, RankLocations locations) {
    this.locations = locations;
    for (RankSample sample : ranks) {
      samples.put(sample.rank(), sample);
      for (Operation operation : operations(sample.rank())) {
        if (operation.kind() == Operation.Kind.COLLECTIVE) {
          present
              .computeIfAbsent(meeting(sample.rank(), operation), _ -> new BitSet())
              .set(sample.rank().rank());
        }
      }
    }
  }

  /** In the order of the ranks. */
  public Collection<RankSample> samples() {
    return samples.values();
  }

  /** What all of a rank's threads wait for; nothing for a rank that has ended. */
  public List<Operation> operations(RankId rank) {
    RankSample sample = samples.get(rank);
    return sample == null
        ? List.of()
        : sample.calls().stream().flatMap(call -> operationsOf(call).stream()).toList();
  }

  /** Such as "for rank 1 to send with tag 7 on MPI_COMM_WORLD"; empty if nothing is known. */
  public String describe(RankId rank, PresentCall call) {
    List<Operation> operations = operationsOf(call);
    StringJoiner text = new StringJoiner(", or ");
    for (Operation operation : operations) {
      String begunBy = operation.call().equals(call.name()) ? "" : " (" + operation.call() + ")";
      text.add(describe(rank, operation) + begunBy);
    }
    if (call.moreOperations() > 0) {
      text.add("for " + call.moreOperations() + " more");
    }
    return text.toString();
  }

  /** The ranks that some rank waits for, and that no longer run. */
  public List<RankId> awaitedButEnded() {
    Set<RankId> awaited = new TreeSet<>(RankLocations.ORDER);
    Set<Meeting> seen = new HashSet<>();
    for (RankId rank : samples.keySet()) {
      for (Operation operation : operations(rank)) {
        if (operation.kind() != Operation.Kind.COLLECTIVE || seen.add(meeting(rank, operation))) {
          awaited(rank, operation).forEach(peer -> awaited.add(new RankId(rank.world(), peer)));
        }
      }
    }
    awaited.removeAll(samples.keySet());
    return List.copyOf(awaited);
  }

  /** Ranks of which each waits for the next, and the last for the first; may be empty. */
  public List<RankId> cycle() {
    Set<RankId> visited = new HashSet<>();
    for (RankId start : samples.keySet()) {
      List<RankId> path = new ArrayList<>();
      Optional<RankId> next = Optional.of(start);
      for (; next.isPresent() && visited.add(next.get()); next = firstAwaited(next.get())) {
        path.add(next.get());
      }
      int first = next.map(path::indexOf).orElse(-1);
      if (first >= 0) {
        return path.subList(first, path.size());
      }
    }
    return List.of();
  }

  /** Only where the rank waits for one thing: of several, any but one may have completed. */
  private Optional<RankId> firstAwaited(RankId rank) {
    List<Operation> operations = operations(rank);
    return operations.size() != 1
        ? Optional.empty()
        : awaited(rank, operations.getFirst()).stream()
            .map(peer -> new RankId(rank.world(), peer))
            .filter(samples::containsKey)
            .findFirst();
  }

  private List<Integer> awaited(RankId rank, Operation operation) {
    if (operation.kind() == Operation.Kind.COLLECTIVE) {
      return absent.computeIfAbsent(meeting(rank, operation), this::absentFrom);
    }
    return operation.peer() >= 0 ? List.of(operation.peer()) : List.of();
  }

  private String describe(RankId rank, Operation operation) {
    String on = operation.communicator().map(known -> " on " + known.name()).orElse("");
    if (operation.kind() == Operation.Kind.COLLECTIVE) {
      String who =
          descriptions.computeIfAbsent(
              meeting(rank, operation), _ -> joiners(awaited(rank, operation)));
      return who + (operation.peer() >= 0 ? " with root " + operation.peer() : "") + on;
    }
    String who =
        switch (operation.peer()) {
          case Operation.ANY -> "for any rank";
          case Operation.NONE -> "for a rank of another world";
          default -> "for rank " + operation.peer();
        };
    String verb = operation.kind() == Operation.Kind.SEND ? " to receive" : " to send";
    return switch (operation.tag()) {
      case Operation.ANY -> who + verb + " with any tag" + on;
      // One-sided calls have no tag, and need no call of the peer's.
      case Operation.NONE -> who + on;
      default -> who + verb + " with tag " + operation.tag() + on;
    };
  }

  private static String joiners(List<Integer> absent) {
    return absent.isEmpty()
        ? "for the others"
        : (absent.size() == 1 ? "for rank " : "for ranks ") + Ranges.format(absent) + " to join";
  }

  private List<Integer> absentFrom(Meeting meeting) {
    List<Integer> members =
        meeting
            .communicator
            .map(Communicator::members)
            .orElseGet(() -> IntStream.range(0, locations.size(meeting.world)).boxed().toList());
    BitSet there = Objects.requireNonNull(present.get(meeting));
    // The members of an intercommunicator are its other side, whose calls we can't pair with ours.
    return members.stream().anyMatch(there::get)
        ? members.stream().filter(member -> !there.get(member)).toList()
        : List.of();
  }

  private static Meeting meeting(RankId rank, Operation collective) {
    String call = collective.call().replace("MPI_Init_thread", "MPI_Init");
    return new Meeting(rank.world(), call, collective.communicator());
  }

  private static List<Operation> operationsOf(PresentCall call) {
    return OF_THE_WORLD.contains(call.name())
        ? List.of(
            new Operation(
                call.name(),
                Operation.Kind.COLLECTIVE,
                Operation.NONE,
                Operation.NONE,
                Optional.empty()))
        : call.operations();
  }
}
