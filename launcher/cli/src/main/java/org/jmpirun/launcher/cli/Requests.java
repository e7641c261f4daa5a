package org.jmpirun.launcher.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.placement.PlacementRequest;
import org.jmpirun.launcher.placement.Placer;
import org.jmpirun.launcher.plan.EnvironmentForwarding;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.plan.ProgramRequest;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.tuning.TuningRequest;

/** Turns settings into the request that hosts are surveyed for and the planner decides on. */
public final class Requests {
  static final String SYSROOT = "JMPIRUN_SYSROOT";

  private Requests() {}

  public static LaunchRequest of(
      Settings settings,
      Allocation allocation,
      List<TypedProgram> typed,
      Consumer<String> notices) {
    for (Setting folder : settings.all(Option.TUNING_FOLDER)) {
      if (folder.source().startsWith("-")
          && !folder.value().contains(":")
          && !Files.isDirectory(Path.of(folder.value()))) {
        notices.accept(
            folder.source() + " " + folder.value() + " is no folder, so it is passed over.");
      }
    }
    Optional<String> bindings = settings.get(Option.BINDINGS).map(Requests::existingJar);
    String libraries =
        bindings.orElseGet(
            () ->
                Installation.current().rankJars().stream()
                    .map(Path::toString)
                    .collect(joining(":")));
    List<ProgramRequest> programs = new ArrayList<>();
    for (TypedProgram program : typed) {
      programs.add(
          program
              .withDefaults(settings, programs.isEmpty())
              .resolve(settings.environment(), libraries, notices));
    }
    return new LaunchRequest(
        List.copyOf(programs),
        allocation,
        placer(settings, programs),
        tuning(settings),
        survey(settings, allocation, programs),
        settings.environment(),
        settings.texts(Option.JVM_OPTION),
        bindings);
  }

  /** What to ask of the hosts. There may be no programs. */
  public static SurveyRequest survey(
      Settings settings, Allocation allocation, List<ProgramRequest> programs) {
    Map<String, String> forwarded =
        EnvironmentForwarding.select(
            settings.text(Option.FORWARD_ENVIRONMENT).orElse("all"),
            settings.environment(),
            settings.exported(),
            allocation.hasTaskLauncher());
    List<FileStamp> files =
        programs.stream()
            .flatMap(program -> program.java().stream())
            .flatMap(java -> java.classPath().stream())
            .flatMap(entry -> entry.file().stream())
            .toList();
    return new SurveyRequest(
        forwarded,
        sysroot(settings),
        settings.text(Option.MPI).map(Requests::absoluteIfPath),
        settings.text(Option.JAVA).map(Requests::absoluteIfPath),
        provider(settings),
        allocation.hosts().size() > 1,
        programs.stream().map(ProgramRequest::query).toList(),
        files,
        GpuOptions.request(settings));
  }

  public static TuningRequest tuning(Settings settings) {
    return TuningRequest.of(
        settings.text(Option.TUNING_FILE),
        settings.texts(Option.TUNING_FOLDER),
        settings.text(Option.PLATFORM),
        settings.isOn(Option.NO_TUNING),
        settings.environment(),
        Installation.current());
  }

  private static Placer placer(Settings settings, List<ProgramRequest> programs) {
    // A host has one layout, so where programs set their own variables the first one's count.
    Map<String, String> environment = new TreeMap<>(settings.environment());
    programs.reversed().forEach(program -> environment.putAll(program.query().environment()));
    return Placer.of(
        new PlacementRequest(
            programs.stream().map(ProgramRequest::ranks).toList(),
            settings.count(Option.RANKS_PER_HOST),
            settings.text(Option.MAP_BY),
            settings.text(Option.BIND_TO),
            settings.count(Option.CPUS_PER_RANK),
            settings.isOn(Option.OVERSUBSCRIBE),
            settings.isOn(Option.HARDWARE_THREADS),
            environment));
  }

  private static ProviderRequest provider(Settings settings) {
    Optional<Setting> provider = settings.get(Option.PROVIDER);
    return ProviderRequest.of(
        provider.map(Setting::value).orElse("auto"),
        provider.map(Setting::source).orElse("default"),
        settings.text(Option.INTERFACE),
        settings.environment());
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
    if (!Files.isRegularFile(Path.of(setting.value()))) {
      throw setting.refusal("the path of Open MPI's mpi.jar");
    }
    return absolute(setting.value());
  }

  /** The other hosts' agents run in another folder. */
  private static String absoluteIfPath(String nameOrPath) {
    return nameOrPath.contains("/") ? absolute(nameOrPath) : nameOrPath;
  }

  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }
}
