package org.jmpirun.launcher.check;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.select.ProviderChoice;

/** What a job on all of the hosts would use, and what would stop it or slow it down. */
final class JobReadiness {
  private JobReadiness() {}

  static CheckResult of(SurveyedHosts hosts) {
    List<String> problems = new ArrayList<>(brokenSoftware(hosts));
    List<String> lines = new ArrayList<>();
    JsonObject json = new JsonObject();
    try {
      ProviderChoice choice = hosts.choice();
      boolean allAnswered = hosts.absence().isEmpty();
      String where = allAnswered ? "here" : "on the hosts that answered";
      lines.add("A job " + where + " would use " + choice.name() + ": " + choice.transport());
      choice.passedOver().forEach(reason -> lines.add("  " + reason));
      if (allAnswered) {
        json.addProperty("provider", choice.name());
        json.addProperty("transport", choice.transport());
      }
      problems.addAll(choice.notices());
    } catch (Refusal refusal) {
      problems.add(CheckResult.problem(refusal));
    }
    return new CheckResult(lines, json, problems);
  }

  private static List<String> brokenSoftware(SurveyedHosts hosts) {
    HostMessages broken = new HostMessages();
    for (int i = 0; i < hosts.names().size(); i++) {
      String name = hosts.names().get(i);
      HostSurvey survey = hosts.surveys().get(i);
      if (survey.mpi().installation().isEmpty()) {
        broken.add(name, survey.mpi().whyNone());
      }
      survey.fabric().layers().values().stream()
          .filter(layer -> !layer.failure().isEmpty())
          .forEach(layer -> broken.add(name, layer.failure() + ". Reinstall it or what it lacks."));
    }
    return broken.lines();
  }
}
