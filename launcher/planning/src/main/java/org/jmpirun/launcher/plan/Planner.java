package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.gpus.GpuPlan;
import org.jmpirun.launcher.gpus.GpuPlanner;
import org.jmpirun.launcher.gpus.GpuRequest;
import org.jmpirun.launcher.placement.LauncherStyle;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.topology.Topology;
import org.jmpirun.providers.select.FabricHost;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.providers.select.ProviderChooser;
import org.jmpirun.tuning.Tuning;

/**
 * Turns a request and the hosts' surveys into a plan, in two pure steps. Between {@link #layOut}
 * and {@link #plan}, the caller loads the tuning that suits the layout.
 */
public final class Planner {
  private Planner() {}

  /**
   * Places the ranks and chooses the provider.
   *
   * @param surveyed one for each host of the allocation
   * @throws Refusal if these hosts can't run the job
   */
  public static JobLayout layOut(LaunchRequest request, List<HostSurvey> surveyed) {
    List<HostSurvey> allSurveys = GrantedCores.narrow(request, surveyed);
    List<Topology> topologies = allSurveys.stream().map(HostSurvey::topology).toList();
    Allocation allocation = request.slots().counted(request.allocation(), topologies);
    Placement placed =
        request
            .placer()
            .place(
                allocation,
                topologies,
                LauncherStyle.of(allSurveys.getFirst().mpi().installation()));
    // GPUs are dealt to ranks, so a host without ranks has no part in such a job.
    Placement placement =
        request.survey().gpus().isPresent()
            ? placed
            : request.slots().withIdleHosts(placed, allocation);
    return layOut(request, allSurveys, placement);
  }

  /**
   * As {@link #layOut}, for a restart: only the ranks of the lost hosts move.
   *
   * @throws Refusal if the other hosts can't take them
   */
  public static JobLayout layOutWithout(
      Set<String> lostHosts, LaunchPlan before, List<HostSurvey> surveyed) {
    LaunchRequest request = before.request();
    List<HostSurvey> allSurveys = GrantedCores.narrow(request, surveyed);
    Placement placement =
        request
            .placer()
            .move(
                request.allocation(),
                allSurveys.stream().map(HostSurvey::topology).toList(),
                LauncherStyle.of(before.mpi()),
                before.world(),
                before.hosts().getFirst().programs().stream().map(ProgramPlan::ranks).toList(),
                lostHosts);
    return layOut(request, allSurveys, placement);
  }

  private static JobLayout layOut(
      LaunchRequest request, List<HostSurvey> allSurveys, Placement placement) {
    List<HostSurvey> surveys =
        placement.hosts().stream().map(host -> allSurveys.get(host.allocationIndex())).toList();
    ProgramChecks.check(request, placement, placement.world().ranksByHost(), surveys);
    return new JobLayout(
        request, placement, surveys, chooseProvider(request, placement.world().hosts(), surveys));
  }

  /**
   * Assigns the GPUs, and writes out what each host has to do.
   *
   * @throws Refusal if the hosts' GPUs don't suit the job
   */
  public static LaunchPlan plan(JobLayout layout, Tuning tuning) {
    LaunchRequest request = layout.request();
    Placement placement = layout.placement();
    List<HostSurvey> surveys = layout.surveys();
    ProviderChoice provider = layout.provider();
    List<String> names = placement.world().hosts();
    int[][] ranks = placement.world().ranksByHost();
    GpuPlan gpus =
        request
            .survey()
            .gpus()
            .map(wanted -> planGpus(wanted, placement, surveys, tuning))
            .orElse(GpuPlan.NONE);

    HostPlanner hostPlanner = new HostPlanner(request, placement, provider, tuning, gpus);
    List<HostPlan> hosts = new ArrayList<>();
    for (int host = 0; host < names.size(); host++) {
      hosts.add(hostPlanner.plan(host, surveys.get(host), ranks[host]));
    }
    List<String> notices = new ArrayList<>(placement.notices());
    notices.addAll(ProgramChecks.notices(layout));
    notices.addAll(provider.notices());
    notices.addAll(tuning.notices());
    notices.addAll(gpus.notices());
    notices.addAll(otherWorkingFolders(request, names, hosts));
    notices.addAll(lackingMemory(request, names, hosts));
    return new LaunchPlan(
        request,
        placement.world(),
        surveys,
        provider,
        tuning,
        gpus,
        List.copyOf(hosts),
        List.copyOf(notices));
  }

  private static ProviderChoice chooseProvider(
      LaunchRequest request, List<String> names, List<HostSurvey> surveys) {
    List<FabricHost> hosts = new ArrayList<>();
    for (int host = 0; host < names.size(); host++) {
      hosts.add(surveys.get(host).asFabricHost(names.get(host)));
    }
    if (request.runsJava() || surveys.getFirst().mpi().linked()) {
      FabricHost.requireOneMpi(hosts);
    }
    return ProviderChooser.choose(
        request
            .survey()
            .provider()
            .afterSurvey(JobLayout.fileParameters(surveys), JobLayout.mayRunJvm(request, surveys)),
        hosts);
  }

  private static GpuPlan planGpus(
      GpuRequest request, Placement placement, List<HostSurvey> surveys, Tuning tuning) {
    return GpuPlanner.plan(
        request,
        placement,
        surveys.stream().map(survey -> survey.gpus().orElseThrow()).toList(),
        surveys.stream().map(HostSurvey::topology).toList(),
        tuning.gpu());
  }

  private static List<String> lackingMemory(
      LaunchRequest request, List<String> names, List<HostPlan> hosts) {
    HostMessages messages = new HostMessages();
    for (HostPlan host : hosts) {
      if (request.process().memory().isPresent() && host.process().memory().isEmpty()) {
        messages.add(
            names.get(host.host()),
            "hwloc shows no memory of the kind that I_MPI_HBW_POLICY or --membind asks for, so ranks take the usual.");
      }
    }
    return messages.lines();
  }

  private static List<String> otherWorkingFolders(
      LaunchRequest request, List<String> names, List<HostPlan> hosts) {
    HostMessages messages = new HostMessages();
    String wanted = request.programs().getFirst().query().workingFolder();
    for (HostPlan host : hosts) {
      String folder = host.programs().getFirst().workingFolder();
      if (!folder.equals(wanted)
          && !host.ranks().isEmpty()
          && !request.workingFiles().inJobFolder()) {
        messages.add(
            names.get(host.host()),
            "cannot enter " + wanted + ", so ranks start in " + folder + ". --wdir names another.");
      }
    }
    return messages.lines();
  }
}
