package org.jmpirun.launcher.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.jmpirun.launcher.options.LibraryOptions.BINDINGS;
import static org.jmpirun.launcher.options.LibraryOptions.FORWARD_ENVIRONMENT;
import static org.jmpirun.launcher.options.LibraryOptions.JAVA;
import static org.jmpirun.launcher.options.LibraryOptions.JVM_OPTION;
import static org.jmpirun.launcher.options.LibraryOptions.MPI;
import static org.jmpirun.launcher.options.LibraryOptions.PROVIDER;
import static org.jmpirun.launcher.options.MpirunOptions.DIST_DEVICE;
import static org.jmpirun.launcher.options.PlacementOptions.ALLOWED_CPUS;
import static org.jmpirun.launcher.options.PlacementOptions.BIND_TO;
import static org.jmpirun.launcher.options.PlacementOptions.CPUS_PER_RANK;
import static org.jmpirun.launcher.options.PlacementOptions.CPU_LIST;
import static org.jmpirun.launcher.options.PlacementOptions.HARDWARE_THREADS;
import static org.jmpirun.launcher.options.PlacementOptions.MAP_BY;
import static org.jmpirun.launcher.options.PlacementOptions.NO_OVERSUBSCRIBE;
import static org.jmpirun.launcher.options.PlacementOptions.OVERSUBSCRIBE;
import static org.jmpirun.launcher.options.PlacementOptions.PHYSICAL_RANK_FILE;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS_PER_HOST;
import static org.jmpirun.launcher.options.PlacementOptions.RANK_BY;
import static org.jmpirun.launcher.options.TuningOptions.ASSUME;
import static org.jmpirun.launcher.options.TuningOptions.NO_TUNING;
import static org.jmpirun.launcher.options.TuningOptions.PLATFORM;
import static org.jmpirun.launcher.options.TuningOptions.TUNING_FILE;
import static org.jmpirun.launcher.options.TuningOptions.TUNING_FOLDER;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.gpus.IntelGpuPinning;
import org.jmpirun.launcher.hosts.ThisHost;
import org.jmpirun.launcher.options.Origin;
import org.jmpirun.launcher.options.ProgramOptions;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.placement.CpuRequest;
import org.jmpirun.launcher.placement.DeviceBinding;
import org.jmpirun.launcher.placement.PlacementRequest;
import org.jmpirun.launcher.placement.Placer;
import org.jmpirun.launcher.plan.EnvironmentForwarding;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.plan.ProgramRequest;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.scheduler.HostGrants;
import org.jmpirun.launcher.scheduler.JobEnvironment;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.tuning.TuningRequest;

/** Turns settings into the request that hosts are surveyed for and the planner decides on. */
public final class Requests {
  static final String SYSROOT = "JMPIRUN_SYSROOT";

  private Requests() {}

  public static LaunchRequest of(
      Settings settings, Allocation allocation, List<Segment> typed, Consumer<String> notices) {
    for (Setting folder : settings.inForce(TUNING_FOLDER)) {
      if (folder.origin().kind() == Origin.Kind.FLAG
          && !folder.text().contains(":")
          && !Files.isDirectory(Path.of(folder.text()))) {
        notices.accept(
            folder.origin() + " " + folder.text() + " is no folder, so it is passed over.");
      }
    }
    Optional<String> bindings = settings.setting(BINDINGS).map(Requests::existingJar);
    String libraries =
        bindings.orElseGet(
            () ->
                Installation.current().rankJars().stream()
                    .map(Path::toString)
                    .collect(joining(":")));
    List<ProgramRequest> programs = new ArrayList<>();
    for (Segment program : typed) {
      programs.add(
          ProgramRequests.read(program, settings, programs.isEmpty())
              .resolve(settings.environment(), libraries, notices));
    }
    return new LaunchRequest(
        List.copyOf(programs),
        allocation,
        HostGrants.of(allocation, new JobEnvironment(settings.environment(), ThisHost.find())),
        placer(settings, allocation, programs),
        tuning(settings),
        survey(settings, allocation, programs),
        settings.environment(),
        settings.all(JVM_OPTION),
        bindings,
        ProcessRequests.process(settings, typed),
        ProcessRequests.workingFiles(settings),
        SlotOptions.request(settings));
  }

  /** What to ask of the hosts. There may be no programs. */
  public static SurveyRequest survey(
      Settings settings, Allocation allocation, List<ProgramRequest> programs) {
    List<FileStamp> files =
        new ArrayList<>(ProcessRequests.workingFiles(settings).preloaded().values());
    programs.stream()
        .flatMap(program -> program.java().stream())
        .flatMap(java -> java.classPath().stream())
        .forEach(entry -> entry.file().ifPresent(files::add));
    return new SurveyRequest(
        forwarded(settings),
        sysroot(settings),
        settings
            .get(MPI)
            .map(Requests::absoluteIfPath)
            .or(() -> libraryOfSentProgram(settings, programs)),
        settings.get(JAVA).map(Requests::absoluteIfPath),
        provider(settings, allocation),
        allocation.hosts().size() > 1,
        programs.stream().map(ProgramRequest::query).toList(),
        files,
        GpuRequests.request(settings),
        ProcessRequests.temporaryFolders(settings),
        needsDevices(settings, allocation),
        false);
  }

  private static boolean needsDevices(Settings settings, Allocation allocation) {
    List<String> policies = new ArrayList<>();
    settings.get(BIND_TO).ifPresent(policies::add);
    settings.get(MAP_BY).ifPresent(policies::add);
    allocation.hosts().forEach(host -> host.binding().ifPresent(policies::add));
    return policies.stream().anyMatch(DeviceBinding::isAskedFor)
        || ProcessRequests.memory(settings).filter(policy -> !policy.local().isEmpty()).isPresent()
        || IntelGpuPinning.isOn(settings.environment());
  }

  /** The variables that travel to every host. */
  static Map<String, String> forwarded(Settings settings) {
    return EnvironmentForwarding.select(
        settings.get(FORWARD_ENVIRONMENT).orElse("all"),
        settings.environment(),
        settings.exported());
  }

  /** A host can't tell the library of a program that it has yet to get. /usr may hold several. */
  private static Optional<String> libraryOfSentProgram(
      Settings settings, List<ProgramRequest> programs) {
    return settings
        .library()
        .filter(_ -> programs.stream().anyMatch(program -> program.query().sent().isPresent()))
        .map(mpi -> mpi.home().equals("/usr") ? mpi.family().key() : mpi.home());
  }

  public static TuningRequest tuning(Settings settings) {
    return TuningRequest.of(
            settings.get(TUNING_FILE),
            settings.all(TUNING_FOLDER),
            settings.get(PLATFORM),
            settings.isOn(NO_TUNING),
            settings.environment(),
            Installation.current())
        .assuming(settings.all(ASSUME).stream().flatMap(Set::stream).collect(toSet()));
  }

  private static Placer placer(
      Settings settings, Allocation allocation, List<ProgramRequest> programs) {
    // A host has one layout, so where programs set their own variables the first one's count.
    Map<String, String> environment = new TreeMap<>(settings.environment());
    programs.reversed().forEach(program -> environment.putAll(program.query().environment()));
    return Placer.of(
        new PlacementRequest(
            programs.stream().map(ProgramRequest::ranks).toList(),
            settings.count(RANKS_PER_HOST),
            settings.get(MAP_BY),
            settings.get(BIND_TO),
            settings.get(RANK_BY),
            HostListOptions.rankListOption(settings),
            HostListOptions.ownHost(settings, allocation),
            HostListOptions.spelling(settings),
            settings.get(DIST_DEVICE),
            new CpuRequest(
                settings.get(CPU_LIST),
                settings.get(ALLOWED_CPUS),
                settings.isOn(PHYSICAL_RANK_FILE)),
            settings.count(CPUS_PER_RANK),
            settings.isOn(OVERSUBSCRIBE),
            settings.isOn(NO_OVERSUBSCRIBE),
            settings.isOn(HARDWARE_THREADS),
            environment));
  }

  private static ProviderRequest provider(Settings settings, Allocation allocation) {
    Optional<String> network = NamedAddresses.ofRanks(settings, allocation);
    Optional<Setting> provider = settings.setting(PROVIDER);
    if (settings.isOn(ProgramOptions.WITH_ULFM)
        && provider.filter(named -> named.origin().kind() == Origin.Kind.FLAG).isEmpty()) {
      // The others need a pml that does not outlive a dead peer.
      return ProviderRequest.of(
          "tcp", ProgramOptions.WITH_ULFM.flag(), network, settings.environment());
    }
    return ProviderRequest.of(
        provider.map(Setting::text).orElse("auto"),
        provider.map(Requests::providerSource).orElse("default"),
        network,
        settings.environment());
  }

  /** The flag and each variable have rules of their own, which go by these exact names. */
  private static String providerSource(Setting provider) {
    return switch (provider.origin().kind()) {
      case FLAG -> provider.option().flag();
      case VARIABLE -> provider.origin().spelling();
      case FILE -> provider.origin().toString();
    };
  }

  private static Optional<String> sysroot(Settings settings) {
    String folder = settings.environment().getOrDefault(SYSROOT, "");
    if (!folder.isEmpty() && !Files.isDirectory(Path.of(folder))) {
      throw Refusal.badInput(
          SYSROOT + " names " + folder + ", which is no folder. Name one that holds proc and sys.");
    }
    return folder.isEmpty() ? Optional.empty() : Optional.of(absolute(folder));
  }

  private static String existingJar(Setting setting) {
    if (!Files.isRegularFile(BINDINGS.type().read(setting))) {
      throw setting.refusal("the path of Open MPI's mpi.jar");
    }
    return absolute(setting.text());
  }

  /** The other hosts' agents run in another folder. */
  private static String absoluteIfPath(String nameOrPath) {
    return nameOrPath.contains("/") ? absolute(nameOrPath) : nameOrPath;
  }

  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }
}
