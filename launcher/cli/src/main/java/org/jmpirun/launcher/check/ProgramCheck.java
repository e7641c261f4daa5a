package org.jmpirun.launcher.check;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Plural;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.plan.ProgramChecks;
import org.jmpirun.launcher.survey.HostSurvey;

/** Whether a job's programs, with their libraries, would start on every host. */
final class ProgramCheck {
  private ProgramCheck() {}

  static CheckResult of(SurveyedHosts hosts, LaunchRequest job, String name) {
    HostMessages problems = new HostMessages();
    int sound = 0;
    for (int host = 0; host < hosts.names().size(); host++) {
      List<String> reasons = reasons(job, hosts.surveys().get(host));
      for (String reason : reasons) {
        problems.add(hosts.names().get(host), reason);
      }
      sound += reasons.isEmpty() ? 1 : 0;
    }
    String line =
        name + " can start on " + sound + " of " + Plural.of(hosts.names().size(), "host");
    return new CheckResult(List.of(line), new JsonObject(), problems.lines());
  }

  private static List<String> reasons(LaunchRequest job, HostSurvey host) {
    List<String> reasons = new ArrayList<>(host.inventory().orElseThrow().loadFailures());
    for (int program = 0; program < job.programs().size(); program++) {
      ProgramChecks.problem(job, program, host).ifPresent(problem -> reasons.add(problem.reason()));
    }
    return reasons;
  }
}
