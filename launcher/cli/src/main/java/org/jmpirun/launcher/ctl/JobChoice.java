package org.jmpirun.launcher.ctl;

import java.util.List;
import java.util.stream.Collectors;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.control.ControlClient;

/** Finds the job that the user means. */
final class JobChoice {
  private JobChoice() {}

  /** Takes at most one word: an id or a process id. Without one, there must be only one job. */
  static ControlClient among(List<String> words) {
    List<ControlClient> all = ControlClient.all();
    if (all.isEmpty()) {
      throw new Refusal(
          ExitCode.FAILURE,
          (words.isEmpty() ? "you have no job" : "you have no job \"" + words.getFirst() + "\"")
              + (" on "
                  + Sysroot.LIVE.hostName()
                  + ". Run jmpictl where jmpirun runs, as its user."));
    }
    String known = all.stream().map(JobChoice::name).collect(Collectors.joining(", "));
    if (words.isEmpty()) {
      if (all.size() > 1) {
        throw Refusal.badInput(
            "you have " + all.size() + " jobs here. Name one of: " + known + ".");
      }
      return all.getFirst();
    }
    String word = words.getFirst();
    return all.stream()
        .filter(job -> word.equalsIgnoreCase(job.id()) || word.equals(String.valueOf(job.pid())))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    ExitCode.FAILURE,
                    "you have no job \"" + word + "\" here. Name one of: " + known + "."));
  }

  private static String name(ControlClient job) {
    return job.id() + " (process " + job.pid() + ")";
  }
}
