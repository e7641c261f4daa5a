package org.jmpirun.launcher.job.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.protocol.AgentEvent.RankStack;

/** Says where the ranks are: a line for each place, then the stack of each. */
final class StackReport {
  private static final int MOST_PLACES = 20;
  private static final int MOST_HOSTS = 3;
  private static final List<String> LIBRARY_PACKAGES =
      List.of("java.", "javax.", "jdk.", "sun.", "mpi.", "org.jmpirun.gpu.");

  private record Place(int world, List<String> frames, String whyNone) {}

  private StackReport() {}

  static String of(List<RankStack> stacks, RankLocations locations) {
    Map<Place, List<RankId>> places = new LinkedHashMap<>();
    stacks.stream()
        .sorted(
            Comparator.<RankStack>comparingInt(stack -> stack.rank().world())
                .thenComparingInt(stack -> stack.rank().rank()))
        .forEach(
            stack -> {
              Place place =
                  new Place(stack.rank().world(), fromLibraryCall(stack.frames()), stack.whyNone());
              places.computeIfAbsent(place, _ -> new ArrayList<>()).add(stack.rank());
            });
    StringJoiner summary = new StringJoiner("; ");
    StringBuilder details = new StringBuilder();
    for (Map.Entry<Place, List<RankId>> entry : rarest(places)) {
      List<String> frames = entry.getKey().frames;
      String ranks = ranks(entry.getValue());
      if (frames.isEmpty()) {
        summary.add("no stack for " + ranks + " (" + entry.getKey().whyNone + ")");
      } else {
        summary.add(ranks + " in " + shortly(frames));
        List<String> hosts = entry.getValue().stream().map(locations::hostName).distinct().toList();
        details.append("\n  " + ranks + " on " + HostMessages.names(hosts, MOST_HOSTS) + ":");
        frames.forEach(frame -> details.append("\n    ").append(frame));
      }
    }
    if (places.size() > MOST_PLACES) {
      summary.add("other ranks in " + (places.size() - MOST_PLACES) + " more places");
    }
    return summary.toString() + details;
  }

  /** The few ranks that differ are the ones that the rest wait for, so those are kept. */
  private static List<Map.Entry<Place, List<RankId>>> rarest(Map<Place, List<RankId>> places) {
    List<Map.Entry<Place, List<RankId>>> all = new ArrayList<>(places.entrySet());
    if (all.size() > MOST_PLACES) {
      all.sort(Comparator.comparingInt(entry -> entry.getValue().size()));
      all.subList(MOST_PLACES - 1, all.size() - 1).clear();
    }
    return all;
  }

  /** Drops the insides of the MPI or JDK method that the program called. */
  private static List<String> fromLibraryCall(List<String> frames) {
    for (int i = 0; i < frames.size(); i++) {
      if (!isLibrary(frames.get(i))) {
        return frames.subList(Math.max(0, i - 1), frames.size());
      }
    }
    return frames;
  }

  private static boolean isLibrary(String frame) {
    return LIBRARY_PACKAGES.stream().anyMatch(frame::startsWith);
  }

  private static String shortly(List<String> frames) {
    String first = method(frames.getFirst());
    return frames.size() > 1 ? first + " from " + method(frames.get(1)) : first;
  }

  /** From {@code mpi.Comm.recv(Comm.java:12)}, {@code Comm.recv}. */
  private static String method(String frame) {
    String name = frame.contains("(") ? frame.substring(0, frame.indexOf('(')) : frame;
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
  }

  private static String ranks(List<RankId> ranks) {
    return (ranks.size() == 1 ? "rank " : "ranks ")
        + Ranges.format(ranks.stream().map(RankId::rank).toList())
        + RankLocations.ofWorld(ranks.getFirst().world());
  }
}
