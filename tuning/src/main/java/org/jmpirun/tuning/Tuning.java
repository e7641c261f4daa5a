package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jmpirun.base.Plural;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.cpu.Platform;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Cure;
import org.jmpirun.tuning.safety.Hazard;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/**
 * The one tuning decision for a whole job. Every rank must get the same rules, or ranks would run
 * different algorithms in one call.
 *
 * @param wantedName the name of the file that would suit the job exactly
 */
public record Tuning(
    TuningRequest request,
    TuningJob job,
    Platform platform,
    String wantedName,
    Lookup lookup,
    Translation translation) {
  /** The launcher reads the user's value itself, so ranks get this variable from us alone. */
  public static final String INTEL_FILE_VARIABLE = "I_MPI_TUNING_BIN";

  private static final String RULES_FILE = "tuned.rules";
  private static final String INTEL_FILE = "intel-tuning.dat";

  /**
   * Chooses and translates the job's file.
   *
   * @throws org.jmpirun.base.Refusal if the platform is unknown, or a file is broken
   */
  public static Tuning decide(TuningRequest request, TuningJob job, TuningStore store) {
    Platform platform = store.cpuTable().platform(job.cpus(), request.platform());
    List<String> names = job.fileNames(platform.chain());
    Resolver resolver = new Resolver(job, store);
    Lookup lookup =
        request.disabled()
            ? Lookup.withoutSearch(Optional.empty())
            : request
                .file()
                .map(resolver::require)
                .orElseGet(() -> resolver.search(request, names));
    Translation translation =
        job.mpi()
            .map(
                mpi ->
                    translate(
                        content(lookup), mpi, job.target(mpi).assuming(request.assumptions())))
            .orElse(Translation.NOTHING);
    if (!job.libraryKnown()) {
      translation = UnknownLibrary.protect(translation, job, request.assumptions());
    }
    return new Tuning(request, job, platform, names.getFirst(), lookup, translation);
  }

  /** The library's faults are cured with any file or none, and even when tuning is off. */
  private static Translation translate(
      Optional<TuningFile> file, MpiInstallation mpi, Target target) {
    return Translation.of(
        file.map(TuningFile::rules).orElse(List.of()),
        file.map(TuningFile::transports).orElse(List.of()),
        Cure.forJob(mpi.release(), target.ranks(), target.spansHosts(), target.assumptions()),
        target);
  }

  public Optional<Path> file() {
    return lookup.found().map(Found::path);
  }

  /** The shipped file that serves the numbers of ranks which the job's own file leaves out. */
  public Optional<Path> fileBeneath() {
    return lookup.found().orElse(null) instanceof Found.Text text
        ? text.beneath()
        : Optional.empty();
  }

  /** The name under which jmpitune saves a file for this job and library. */
  public String measuredName() {
    return job.forOwnLibrary(wantedName).orElse(wantedName);
  }

  /** What the user should hear at any debug level. */
  public List<String> notices() {
    List<Hazard> leftOut = translation.leftOut();
    List<String> names = new ArrayList<>(leftOut.stream().map(h -> h.rule().toString()).toList());
    names.addAll(translation.leftOutSettings());
    if (names.isEmpty()) {
      return List.of();
    }
    List<Assumption> promises =
        leftOut.stream().flatMap(hazard -> hazard.promise().stream()).distinct().sorted().toList();
    long curable = leftOut.stream().filter(hazard -> hazard.promise().isPresent()).count();
    String cure =
        promises.isEmpty()
            ? ""
            : " --assume "
                + String.join(",", promises.stream().map(Assumption::toString).toList())
                + (" turns on "
                    + Plural.of(curable, "rule")
                    + ", if you can promise that of yours.");
    return List.of(
        ("tuning file " + file().orElseThrow() + ": left out " + Plural.of(names.size(), "rule"))
            + (" that could break a correct program on " + job.mpi().orElseThrow().title())
            + (names.size() == 1 ? ": " : ", such as ")
            + (names.getFirst() + "." + cure + " --debug 1 gives the reasons."));
  }

  /** The entries of the file's {@code [gpu.ARCH]} sections, by ARCH. */
  public Map<String, Map<String, String>> gpu() {
    return content().map(TuningFile::gpu).orElse(Map.of());
  }

  /** What to add to the environment of a host's ranks. It holds no setting that the user made. */
  public Map<String, String> variables(String jobFolder) {
    Map<String, String> variables = new TreeMap<>(translation.variables());
    if (translation.openMpiRules().isPresent()) {
      variables.put(Translation.OPEN_MPI_RULES_VARIABLE, jobFolder + "/" + RULES_FILE);
    }
    if (!sentFiles().isEmpty()) {
      variables.put(INTEL_FILE_VARIABLE, jobFolder + "/" + INTEL_FILE);
    }
    if (translation.reliesOn().contains(Assumption.COMMUTATIVE)) {
      variables.put("JMPIRUN_ASSUME_COMMUTATIVE", file().orElseThrow().toString());
    }
    return variables;
  }

  /** The text of files to write on every host, by name in the job's folder. */
  public Map<String, String> writtenFiles() {
    return translation.openMpiRules().map(text -> Map.of(RULES_FILE, text)).orElse(Map.of());
  }

  /** The head's files to copy to every host, by name in the job's folder. */
  public Map<String, String> sentFiles() {
    return lookup.found().orElse(null) instanceof Found.IntelBinary binary
        ? Map.of(INTEL_FILE, binary.path().toString())
        : Map.of();
  }

  Optional<TuningFile> content() {
    return content(lookup);
  }

  private static Optional<TuningFile> content(Lookup lookup) {
    return lookup.found().orElse(null) instanceof Found.Text text
        ? Optional.of(text.content())
        : Optional.empty();
  }
}
