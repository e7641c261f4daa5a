package org.jmpirun.launcher.check;

import com.google.gson.JsonObject;
import java.util.List;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Refusal;

/**
 * What one of jmpicheck's checks found.
 *
 * @param lines for people
 * @param json fields for the object that {@code --json} prints
 * @param problems each with its cause and cure; any one makes the exit code 1
 */
record CheckResult(List<String> lines, JsonObject json, List<String> problems) {
  static CheckResult of(Refusal refusal) {
    return new CheckResult(List.of(), new JsonObject(), List.of(problem(refusal)));
  }

  /** Hosts that can't run a job are a finding; a mistake of the user's is thrown on. */
  static String problem(Refusal refusal) {
    if (refusal.exitCode() == ExitCode.BAD_INPUT) {
      throw refusal;
    }
    return refusal.getMessage();
  }
}
