package org.jmpirun.launcher.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.JobLayout;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.run.JobHosts;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.select.FabricHost;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.providers.select.ProviderChooser;

/**
 * The hosts under check.
 *
 * @param options the launch options that were typed
 * @param job the programs to check, if any were named
 * @param names those that answered
 * @param surveys one for each name
 * @param absence why the others gave no survey
 */
record SurveyedHosts(
    List<Setting> options,
    ProviderRequest request,
    Optional<LaunchRequest> job,
    List<String> names,
    List<HostSurvey> surveys,
    Optional<Refusal> absence) {

  static SurveyedHosts survey(List<Setting> options, List<Segment> programs) {
    Settings settings = Settings.read(options);
    Allocation allocation = JobHosts.allocation(settings);
    ProviderRequest request = Requests.survey(settings, allocation, List.of()).provider();
    // Naming a provider makes the hosts probe their software, which a launch does only if it must.
    List<Setting> probing = new ArrayList<>(options);
    probing.add(Setting.of(LibraryOptions.PROVIDER, "tcp"));
    Optional<LaunchRequest> job =
        programs.isEmpty()
            ? Optional.empty()
            : Optional.of(Requests.of(settings, allocation, programs, _ -> {}));
    SurveyRequest everything =
        Requests.survey(
                Settings.read(probing),
                allocation,
                job.map(LaunchRequest::programs).orElse(List.of()))
            .withInventory();
    try (Cluster cluster =
        JobHosts.connect(settings, allocation, JobHosts.bootstrap(settings, allocation))) {
      Map<String, HostSurvey> surveys = cluster.surveyReachable(everything);
      return new SurveyedHosts(
          options,
          request,
          job,
          List.copyOf(surveys.keySet()),
          List.copyOf(surveys.values()),
          cluster.failures());
    }
  }

  List<FabricHost> fabricHosts() {
    return IntStream.range(0, names.size())
        .mapToObj(i -> surveys.get(i).asFabricHost(names.get(i)))
        .toList();
  }

  /** What a job on all of the hosts would use. */
  ProviderChoice choice() {
    List<FabricHost> hosts = fabricHosts();
    FabricHost.requireOneMpi(hosts);
    return ProviderChooser.choose(
        request.afterSurvey(JobLayout.fileParameters(surveys), true), hosts);
  }
}
