package org.jmpirun.bench.soak;

import static org.jmpirun.bench.soak.Misbehaviour.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.Sysroot;

/** The files that hold a job's stdout and stderr, and what must stand in them. */
record SoakOutput(Path out, Path err) {
  private static final int LINES_SHOWN = 10;

  /** Longer than the silence after which jmpirun names a host. */
  private static final int NOTICED_SECONDS = 40;

  boolean hasBegun() {
    return out.toFile().length() > 0;
  }

  boolean says(String words) {
    return messages().contains(words);
  }

  void check(SoakJob job) throws IOException, Misbehaviour {
    Fault fault = job.fault();
    require(says(fault.message), "stderr lacks '" + fault.message + "'");
    for (String wrong : List.of(SoakJob.OVERLAP, "internal error", "\tat org.jmpirun.launcher")) {
      require(!says(wrong), "stderr has '" + wrong + "'");
    }
    require(fault.restarts() || !says("restart 1 of"), "it restarted");
    if (fault == Fault.LINK_BLIP && job.pause().toSeconds() > NOTICED_SECONDS) {
      require(says("has been silent for") && says("is back"), "the blip has no notices");
    }
    for (int rank = 0; fault.exitCode == 0 && rank < SoakJob.RANKS; rank++) {
      if (rank != job.victim() || !fault.isOutlived()) {
        checkLines("[" + rank + "] ", fault.restarts());
      }
    }
  }

  /** A JVM that fails to start says why on stdout, where a talker also prints by the megabyte. */
  String lastWords() throws IOException {
    List<String> lines = Files.readAllLines(out);
    return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()))
        + "\n"
        + messages();
  }

  private String messages() {
    return Sysroot.LIVE.read(err.getRoot().relativize(err).toString()).orElse("");
  }

  /** Each attempt counts from 1, with no gap or repeat. A struck one may end within a line. */
  private void checkLines(String label, boolean restarted) throws IOException, Misbehaviour {
    List<String> lines = new ArrayList<>(Files.readAllLines(out));
    lines.removeIf(line -> !line.startsWith(label));
    String last = lines.isEmpty() ? "" : lines.removeLast();
    require(last.startsWith(label + "of "), label + "lacks its last line");
    int count = Integer.parseInt(last.substring(last.lastIndexOf(' ') + 1));
    int earlier = lines.size() - count;
    require(
        restarted ? earlier >= 0 : earlier == 0,
        label + "has " + lines.size() + " lines of " + count);
    checkCount(label, lines.subList(0, Math.max(0, earlier - 1)));
    checkCount(label, lines.subList(earlier, lines.size()));
  }

  private static void checkCount(String label, List<String> lines) throws Misbehaviour {
    for (int n = 1; n <= lines.size(); n++) {
      if (!lines.get(n - 1).equals(label + n)) {
        throw new Misbehaviour("line " + n + " is '" + lines.get(n - 1) + "'");
      }
    }
  }
}
