package org.jmpirun.e2e.differential;

import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Result;

/**
 * What came of a launch under one launcher.
 *
 * @param ranks those that started, by number
 * @param files the text of the files that it made in the working folder, by their path from there
 */
record Outcome(Result result, Map<Integer, Rank> ranks, Map<String, String> files) {
  /** As the probe saw it. Of a rank that was only planned, all but the host and CPUs is empty. */
  record Rank(
      String host,
      List<Integer> cpus,
      String folder,
      List<String> arguments,
      Map<String, String> variables,
      String input) {}
}
