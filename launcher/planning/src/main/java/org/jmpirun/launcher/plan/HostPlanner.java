package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jmpirun.launcher.gpus.GpuPlan;
import org.jmpirun.launcher.gpus.GrantedGpus;
import org.jmpirun.launcher.gpus.IntelGpuPinning;
import org.jmpirun.launcher.hosts.Host;
import org.jmpirun.launcher.placement.HostPlacement;
import org.jmpirun.launcher.placement.LauncherStyle;
import org.jmpirun.launcher.placement.Pin;
import org.jmpirun.launcher.placement.Placement;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.ProgramSurvey;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.tuning.Tuning;

/** Writes the job's decisions out as one plan for each host. */
final class HostPlanner {
  /** Tells the bindings which shared object to load. */
  static final String LIBRARY_VARIABLE = "JMPIRUN_MPI_LIBRARY";

  private static final List<String> SYSTEM_PMIX = List.of("libpmix.so.2");

  private final LaunchRequest request;
  private final Placement placement;
  private final ProviderChoice provider;
  private final Tuning tuning;
  private final GpuPlan gpus;
  private final GrantedGpus granted;
  private final List<String> unset;

  HostPlanner(
      LaunchRequest request,
      Placement placement,
      ProviderChoice provider,
      Tuning tuning,
      GpuPlan gpus) {
    this.request = request;
    this.placement = placement;
    this.provider = provider;
    this.tuning = tuning;
    this.gpus = gpus;
    granted = new GrantedGpus(request.allocation(), request.grants());
    List<String> names = new ArrayList<>(List.of(Tuning.INTEL_FILE_VARIABLE));
    names.addAll(
        EnvironmentForwarding.withheld(request.environment(), request.survey().environment()));
    unset = List.copyOf(names);
  }

  static int programOf(int rank, List<Integer> programRanks) {
    int program = 0;
    for (int end = programRanks.getFirst(); rank >= end; end += programRanks.get(program)) {
      program++;
    }
    return program;
  }

  HostPlan plan(int host, HostSurvey survey, int[] ranks) {
    HostPlacement placed = placement.hosts().get(host);
    JavaRanks java =
        new JavaRanks(request, survey, Math.max(1, ranks.length), placed.oversubscribed());
    JobFiles files = new JobFiles(survey);
    tuning.writtenFiles().forEach(files::write);
    tuning.sentFiles().forEach(files::send);
    Map<String, String> environment = environment(host, survey, java);
    List<ProgramPlan> programs = new ArrayList<>();
    for (int program = 0; program < request.programs().size(); program++) {
      programs.add(program(program, survey, java, files, environment));
    }
    request
        .workingFiles()
        .preloaded()
        .forEach((name, source) -> files.preload(name, source, programs));
    // An unpinned rank inherits its agent's CPUs, which may be more than the job was granted.
    Host named = request.allocation().hosts().get(placed.allocationIndex());
    List<Integer> unpinned =
        request.grants().cores(named).isEmpty() ? List.of() : survey.topology().allowedCpus();
    List<Map<String, String>> intelGpus = intelGpus(placed, survey);
    List<RankPlan> rankPlans = new ArrayList<>(ranks.length);
    for (int local = 0; local < ranks.length; local++) {
      Pin pin = placed.pins().get(local);
      int program = programOf(ranks[local], placement.programRanks());
      Map<String, String> variables =
          survey.gpus().isPresent()
              ? gpus.of(host, local).environment()
              : granted.variables(placed, local, survey.deviceMasks());
      if (variables.isEmpty() && !intelGpus.isEmpty()) {
        variables = intelGpus.get(local);
      }
      List<Integer> cpus = pin.cpus().isEmpty() ? unpinned : pin.cpus();
      rankPlans.add(new RankPlan(ranks[local], program, cpus, pin.locality(), variables));
    }
    return new HostPlan(
        host,
        placement.world(),
        List.copyOf(programs),
        List.copyOf(rankPlans),
        unset,
        environment,
        files.written(),
        files.sent(),
        wireup(survey, placed),
        java.plan(survey.jvm()),
        request
            .process()
            .on(
                survey.topology(),
                tuning.platform().hosts().getOrDefault(placement.world().hosts().get(host), "")));
  }

  /** Each rank's variables from Intel MPI's GPU pinning. None where a scheduler set a mask. */
  private List<Map<String, String>> intelGpus(HostPlacement placed, HostSurvey survey) {
    if (!request.survey().devices()) {
      return List.of();
    }
    Map<String, String> variables = new HashMap<>(request.environment());
    variables.putAll(survey.deviceMasks());
    if (LauncherStyle.of(survey.mpi().installation()) != LauncherStyle.INTEL) {
      // It turns on that library's own use of GPUs, and the pinning only along with that.
      variables.remove("I_MPI_OFFLOAD");
    }
    return IntelGpuPinning.variables(
        variables, survey.topology(), placed.pins().stream().map(Pin::cpus).toList());
  }

  private Map<String, String> environment(int host, HostSurvey survey, JavaRanks java) {
    Map<String, String> variables = new TreeMap<>(request.survey().environment());
    variables.remove(Tuning.INTEL_FILE_VARIABLE);
    for (McaParameter parameter : survey.mpi().fileParameters()) {
      if (parameter.misread() || isAgentsDefault(parameter.name())) {
        variables.putIfAbsent(parameter.variable(), parameter.value());
      }
    }
    // Java has no unsigned long, which is all that the plug-in is for.
    if (survey.mpi().plugIns().isPresent() && !request.ranksLoadOurLibrary()) {
      PlugInPath.add(survey.mpi().plugIns().get(), variables, survey.mpi().fileParameters());
    }
    variables.putAll(provider.variables(host));
    variables.putAll(tuning.variables(survey.jobFolder()));
    survey
        .mpi()
        .installation()
        .ifPresent(mpi -> variables.putIfAbsent(LIBRARY_VARIABLE, mpi.library()));
    request
        .bindings()
        .ifPresent(
            jar -> variables.merge("LD_LIBRARY_PATH", java.jniFolders(jar), (a, b) -> a + ":" + b));
    return Collections.unmodifiableMap(variables);
  }

  /** Agents set these unless a variable does, so a file's value must become one to stand. */
  private static boolean isAgentsDefault(String parameter) {
    return parameter.endsWith("_backing_directory")
        || parameter.startsWith("pmix_base_")
        || List.of("mpi_oversubscribe", "topo").contains(parameter);
  }

  private ProgramPlan program(
      int index, HostSurvey survey, JavaRanks java, JobFiles files, Map<String, String> ofHost) {
    ProgramRequest program = request.programs().get(index);
    int ranks = placement.programRanks().get(index);
    if (!(survey.programs().get(index) instanceof ProgramSurvey.Found found)) {
      // None of this host's ranks runs it, or the job would have been refused.
      return new ProgramPlan(
          "", List.of(), program.query().workingFolder(), Map.of(), List.of(), ranks);
    }
    Map<String, String> own = new TreeMap<>(program.query().environment());
    // Withholding a variable drops the user's value, not the one that the plan relies on.
    ofHost.forEach(
        (name, value) -> {
          if (program.query().unset().stream()
                  .anyMatch(pattern -> EnvironmentForwarding.matches(pattern, name))
              && !value.equals(request.survey().environment().get(name))) {
            own.putIfAbsent(name, value);
          }
        });
    String folder =
        request.workingFiles().inJobFolder() ? survey.jobFolder() : found.workingFolder();
    own.put("PWD", folder);
    Map<String, String> visible = new HashMap<>(request.survey().environment());
    visible.putAll(own);
    List<String> words = new ArrayList<>(program.query().words());
    if (program.java().isPresent()) {
      boolean moved = !folder.equals(program.query().workingFolder());
      JavaCommand command = files.localize(program.java().get(), "program-" + index, moved);
      words.addAll(command.arguments(java.plan(found.jvm()), visible));
      if (survey.addressSpaceLimited() && !visible.containsKey("MALLOC_ARENA_MAX")) {
        // glibc would reserve 64 MiB for each of the JVM's threads.
        own.put("MALLOC_ARENA_MAX", "2");
      }
    } else if (!survey.mpi().linked()) {
      own.putAll(java.variablesForScripts(visible));
    }
    return new ProgramPlan(
        found
            .executable()
            .or(() -> program.query().sent().map(files::sendProgram))
            .orElse(words.getFirst()),
        List.copyOf(words),
        folder,
        Collections.unmodifiableMap(own),
        program.query().unset(),
        ranks);
  }

  /** Where we can't know which library the ranks will load, both protocols are offered. */
  private WireupPlan wireup(HostSurvey survey, HostPlacement placed) {
    Optional<MpiInstallation> mpi = survey.mpi().installation();
    boolean known = survey.mpi().linked() || request.ranksLoadOurLibrary();
    boolean openMpi = mpi.filter(m -> m.family() == MpiInstallation.Family.OPEN_MPI).isPresent();
    List<String> pmix =
        mpi.map(MpiInstallation::pmixLibraries).filter(list -> !list.isEmpty()).orElse(SYSTEM_PMIX);
    return new WireupPlan(
        known && !openMpi ? List.of() : pmix,
        known && openMpi,
        !(known && openMpi),
        placed.oversubscribed(),
        request
            .slots()
            .universeSize()
            .orElse(Math.max(placement.slots(), placement.world().size())));
  }
}
