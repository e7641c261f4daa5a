package org.jmpirun.bench.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jmpirun.bench.support.Processes;
import org.jmpirun.bench.support.Samples;

/**
 * One job under several launchers.
 *
 * @param commands ours first; an empty one is left out
 */
public record Race(String name, int ranks, List<List<String>> commands) {
  public Race withFirstPeerOnly() {
    List<List<String>> fewer = new ArrayList<>(commands);
    Collections.fill(fewer.subList(2, fewer.size()), List.of());
    return new Race(name, ranks, fewer);
  }

  /** Times the commands in turn, after a round that warms caches, and returns a table's row. */
  public String[] run(int rounds) throws IOException, InterruptedException {
    double[][] millis = new double[commands.size()][rounds];
    for (int round = -1; round < rounds; round++) {
      for (int turn = 0; turn < commands.size(); turn++) {
        int runner = Math.floorMod(turn + round, commands.size());
        if (!commands.get(runner).isEmpty()) {
          millis[runner][Math.max(round, 0)] = time(commands.get(runner));
        }
      }
    }
    double ours = Samples.median(millis[0]);
    List<String> row = new ArrayList<>(List.of(name, Math.round(ours) + " ms"));
    for (int peer = 1; peer < commands.size(); peer++) {
      double theirs = Samples.median(millis[peer]);
      row.add(
          theirs == 0 ? "-" : String.format(Locale.ROOT, "%.0f ms, %.2f", theirs, ours / theirs));
    }
    return row.toArray(String[]::new);
  }

  private double time(List<String> command) throws IOException, InterruptedException {
    long start = System.nanoTime();
    String output = Processes.output(command);
    double millis = (System.nanoTime() - start) / 1e6;
    if (!output.contains("hello from " + ranks + " ranks")) {
      throw new IOException(String.join(" ", command) + " formed no single world:\n" + output);
    }
    return millis;
  }
}
