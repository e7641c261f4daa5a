package org.jmpirun.launcher.job;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.plan.HostPlan;

/** Copies files to the hosts that can't see them, reading each once for all and in pieces. */
final class FileSender {
  private static final int PIECE_BYTES = 256 << 10;

  private FileSender() {}

  /** The agents are in the order of the plans' hosts. */
  static void send(List<HostPlan> plans, List<AgentHandle> agents) {
    Map<String, List<Map<AgentHandle, Path>>> rounds = new LinkedHashMap<>();
    for (HostPlan plan : plans) {
      AgentHandle agent = agents.get(plan.host());
      plan.sentFiles()
          .forEach(
              (target, source) ->
                  roundWithout(agent, rounds.computeIfAbsent(source, _ -> new ArrayList<>()))
                      .put(agent, Path.of(target)));
    }
    rounds.forEach((source, all) -> all.forEach(targets -> sendTree(Path.of(source), targets)));
  }

  /** An agent writes one file at a time, so a second copy for it takes a second round. */
  private static Map<AgentHandle, Path> roundWithout(
      AgentHandle agent, List<Map<AgentHandle, Path>> rounds) {
    for (Map<AgentHandle, Path> round : rounds) {
      if (!round.containsKey(agent)) {
        return round;
      }
    }
    rounds.add(new LinkedHashMap<>());
    return rounds.getLast();
  }

  private static void sendTree(Path source, Map<AgentHandle, Path> targets) {
    try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        boolean executable = Files.isExecutable(file);
        targets.forEach(
            (agent, target) -> {
              String path = target.resolve(source.relativize(file)).toString();
              agent.send(new Order.NewFile(path, executable));
            });
        sendContent(file, targets.keySet());
      }
    } catch (IOException e) {
      throw refusal(source, e);
    } catch (UncheckedIOException e) {
      throw refusal(source, Objects.requireNonNull(e.getCause()));
    }
  }

  private static void sendContent(Path file, Collection<AgentHandle> agents) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] piece = in.readNBytes(PIECE_BYTES);
      while (piece.length > 0) {
        agents.forEach(AgentHandle::awaitRoom);
        AgentHandle.sendAll(agents, new Order.FileData(piece));
        piece = in.readNBytes(PIECE_BYTES);
      }
    }
  }

  private static Refusal refusal(Path source, IOException failure) {
    return Refusal.badInput(
        "cannot read "
            + source
            + " to send it to the hosts: "
            + IoFailures.reason(failure)
            + ". Check the path.");
  }
}
