package org.jmpirun.launcher.job.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jmpirun.base.Plural;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.job.model.WaitGraph;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.Operation;
import org.jmpirun.launcher.recorder.PresentCall;

/** Says who waits for whom in a hung job, and what is likely to be the cause. */
final class HangReport {
  private static final int MOST_LINES = 20;
  private static final int MOST_IN_CYCLE = 10;
  private static final int MOST_MISMATCHES = 3;

  private record Line(int world, String text) {}

  private HangReport() {}

  static String of(List<RankSample> samples, RankLocations locations) {
    WaitGraph graph = new WaitGraph(samples, locations);
    List<RankId> cycle = graph.cycle();
    List<String> lines = new ArrayList<>(List.of("the job is hung:"));
    lines.addAll(waits(graph, Set.copyOf(cycle)));
    if (!cycle.isEmpty()) {
      lines.add("Deadlock: " + describe(cycle) + ".");
    }
    lines.addAll(mismatches(graph));
    graph.awaitedButEnded().stream()
        .collect(Collectors.groupingBy(RankId::world))
        .values()
        .forEach(ended -> lines.add("Ended already: " + RankLocations.ranks(ended) + "."));
    return StackReport.printable(String.join("\n  ", lines));
  }

  /** Ranks that wait alike share a line. Those of the cycle, then the rarest, are kept. */
  private static List<String> waits(WaitGraph graph, Set<RankId> cycle) {
    Map<Line, List<RankId>> groups = new LinkedHashMap<>();
    for (RankSample sample : graph.samples()) {
      for (PresentCall call : sample.calls()) {
        String text = (call.name() + " " + graph.describe(sample.rank(), call)).strip();
        groups
            .computeIfAbsent(new Line(sample.rank().world(), text), _ -> new ArrayList<>())
            .add(sample.rank());
      }
    }
    Comparator<Map.Entry<Line, List<RankId>>> byInterest =
        Comparator.comparing(group -> group.getValue().stream().noneMatch(cycle::contains));
    List<String> lines = new ArrayList<>();
    groups.entrySet().stream()
        .sorted(byInterest.thenComparingInt(group -> group.getValue().size()))
        .limit(MOST_LINES)
        .sorted(Comparator.comparing(group -> group.getValue().getFirst(), RankLocations.ORDER))
        .forEach(
            group -> {
              List<RankId> ranks = group.getValue().stream().distinct().toList();
              String verb = ranks.size() == 1 ? " waits in " : " wait in ";
              lines.add(RankLocations.ranks(ranks) + verb + group.getKey().text);
            });
    if (groups.size() > MOST_LINES) {
      lines.add("and other ranks in " + Plural.of(groups.size() - MOST_LINES, "more way"));
    }
    return lines;
  }

  private static String describe(List<RankId> cycle) {
    StringJoiner text = new StringJoiner(" -> ", "rank ", "");
    cycle.stream().limit(MOST_IN_CYCLE).forEach(rank -> text.add(String.valueOf(rank.rank())));
    if (cycle.size() > MOST_IN_CYCLE) {
      text.add("... (" + cycle.size() + " ranks in all)");
    }
    RankId first = cycle.getFirst();
    return text.add(String.valueOf(first.rank())) + RankLocations.ofWorld(first.world());
  }

  /** A send whose target waits for that very sender, but for another tag or communicator. */
  private static List<String> mismatches(WaitGraph graph) {
    return graph.samples().stream()
        .map(RankSample::rank)
        .flatMap(sender -> mismatch(sender, graph).stream())
        .limit(MOST_MISMATCHES)
        .toList();
  }

  private static Optional<String> mismatch(RankId sender, WaitGraph graph) {
    List<Operation> own = graph.operations(sender);
    if (own.size() != 1 || !isMessage(own.getFirst(), Operation.Kind.SEND)) {
      return Optional.empty();
    }
    Operation send = own.getFirst();
    List<Operation> receives =
        graph.operations(new RankId(sender.world(), send.peer())).stream()
            .filter(other -> isMessage(other, Operation.Kind.RECEIVE))
            .filter(receive -> receive.peer() == sender.rank() || receive.peer() == Operation.ANY)
            .toList();
    if (receives.isEmpty() || receives.stream().anyMatch(receive -> matches(send, receive))) {
      return Optional.empty();
    }
    Operation receive = receives.getFirst();
    boolean tagsDiffer = communicator(send).equals(communicator(receive));
    return Optional.of(
        "Mismatch: %s sends %s, but rank %d receives %s."
            .formatted(
                RankLocations.ranks(List.of(sender)),
                tagsDiffer ? "with tag " + send.tag() : "on " + communicator(send),
                send.peer(),
                tagsDiffer ? "with tag " + receive.tag() : "on " + communicator(receive)));
  }

  private static boolean isMessage(Operation operation, Operation.Kind kind) {
    return operation.kind() == kind
        && operation.tag() != Operation.NONE
        && operation.peer() != Operation.NONE
        && operation.communicator().isPresent();
  }

  private static boolean matches(Operation send, Operation receive) {
    return communicator(send).equals(communicator(receive))
        && (receive.tag() == Operation.ANY || receive.tag() == send.tag());
  }

  private static String communicator(Operation message) {
    return message.communicator().orElseThrow().name();
  }
}
