package org.jmpirun.launcher.tune;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.ranktools.collectives.CollectiveTimer;
import org.jmpirun.tuning.measure.Cell;
import org.jmpirun.tuning.measure.Outcome;
import org.jmpirun.tuning.measure.Outcome.Failure;
import org.jmpirun.tuning.measure.Outcome.Timings;
import org.jmpirun.tuning.measure.Workload;

/**
 * Reads what the timer printed, past any labels and start-up report that the user's settings add.
 */
record TimerOutput(String text) {
  private static final String CELL = " ([a-z]+) (\\d+)";
  private static final String NUMBER = " (\\d+\\.\\d+(?:E-?\\d+)?)";

  Optional<Outcome> wrongResult() {
    return find(CollectiveTimer.WRONG + CELL)
        .results()
        .findFirst()
        .map(
            line ->
                new Failure("gave a wrong " + line.group(1) + " of " + line.group(2) + " bytes"));
  }

  Outcome timings(Workload workload) {
    Map<Cell, Double> seconds = new HashMap<>();
    for (Matcher line = find(CollectiveTimer.TIME + CELL + NUMBER); line.find(); ) {
      seconds.put(
          new Cell(line.group(1), Integer.parseInt(line.group(2))), Double.valueOf(line.group(3)));
    }
    Matcher last = find(CollectiveTimer.CONTROL + NUMBER.repeat(3));
    if (!last.find() || !seconds.keySet().containsAll(workload.cells())) {
      return new Failure("printed no timings. Is its output sent elsewhere in jmpirun.conf?");
    }
    return new Timings(
        seconds,
        Double.parseDouble(last.group(1)),
        Double.parseDouble(last.group(2)),
        Double.parseDouble(last.group(3)));
  }

  private Matcher find(String lineEnd) {
    return Pattern.compile(lineEnd + "$", Pattern.MULTILINE).matcher(text);
  }
}
