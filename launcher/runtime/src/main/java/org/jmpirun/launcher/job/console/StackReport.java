package org.jmpirun.launcher.job.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jmpirun.base.HostMessages;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.stacks.ThreadStack;

/** Says where ranks are, or where they died: a line for all places, then the stack of each. */
public final class StackReport {
  private static final int MOST_PLACES = 20;
  private static final int MOST_HOSTS = 3;

  private record Place(int world, List<ThreadStack> threads, String note) {}

  private StackReport() {}

  public static String of(List<RankStack> stacks, RankLocations locations) {
    return report(stacks, locations, " in ");
  }

  static String ofCrashes(List<RankStack> stacks, RankLocations locations) {
    return report(stacks, locations, " died in ");
  }

  private static String report(List<RankStack> stacks, RankLocations locations, String verb) {
    Map<Place, List<RankId>> places = new LinkedHashMap<>();
    for (RankStack stack : stacks.stream().sorted(StackReport::byRank).toList()) {
      Place place = new Place(stack.rank().world(), stack.threads(), stack.note());
      places.computeIfAbsent(place, _ -> new ArrayList<>()).add(stack.rank());
    }
    StringJoiner summary = new StringJoiner("; ");
    StringBuilder details = new StringBuilder();
    for (Map.Entry<Place, List<RankId>> entry : rarest(places)) {
      Place place = entry.getKey();
      String ranks = RankLocations.ranks(entry.getValue());
      if (place.threads.isEmpty()) {
        summary.add("no stack for " + ranks + " (" + place.note + ")");
      } else {
        summary.add(ranks + verb + shortly(place.threads));
        List<String> hosts = entry.getValue().stream().map(locations::hostName).distinct().toList();
        details.append(inFull(ranks + " on " + HostMessages.names(hosts, MOST_HOSTS), place));
      }
    }
    if (places.size() > MOST_PLACES) {
      summary.add("other ranks in " + (places.size() - MOST_PLACES) + " more places");
    }
    return printable(summary.toString() + details);
  }

  /** Names of threads and the like come from the program, and must not steer the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", "?");
  }

  private static int byRank(RankStack a, RankStack b) {
    return RankLocations.ORDER.compare(a.rank(), b.rank());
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

  private static String shortly(List<ThreadStack> threads) {
    StringBuilder text = new StringBuilder(threads.getFirst().place());
    for (ThreadStack other : threads.subList(1, threads.size())) {
      text.append(named(other)).append(" in ").append(other.place());
    }
    return text.toString();
  }

  private static String inFull(String who, Place place) {
    StringBuilder text = new StringBuilder();
    for (ThreadStack thread : place.threads) {
      text.append("\n  ").append(who).append(named(thread)).append(':');
      thread.frames().forEach(frame -> text.append("\n    ").append(frame.text()));
    }
    return text + (place.note.isEmpty() ? "" : "\n    (" + place.note + ")");
  }

  private static String named(ThreadStack thread) {
    return thread.name().isEmpty() ? "" : ", thread \"" + thread.name() + "\"";
  }
}
