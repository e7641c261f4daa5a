package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Plural;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.translate.Translation;

/**
 * The start-up report's lines on tuning, without their prefix.
 *
 * @param measureCommand the {@code jmpitune} command that would tune this job
 */
public record TuningReport(Tuning tuning, String measureCommand) {
  private static final int EVERYTHING = 10;

  /** More would read as errors. */
  private static final int MISSES_SHOWN = 3;

  /** Only a dry run lists every file that was looked for. */
  public List<String> lines(int level, boolean dryRun) {
    Lookup lookup = tuning.lookup();
    List<String> lines = new ArrayList<>(List.of("Platform: " + tuning.platform().describe()));
    List<Path> misses =
        dryRun ? lookup.allNotFound() : lookup.notFound().stream().limit(MISSES_SHOWN).toList();
    misses.forEach(miss -> lines.add("File \"" + miss + "\" not found"));
    int more =
        (level >= EVERYTHING ? lookup.allNotFound() : lookup.notFound()).size() - misses.size();
    if (more > 0) {
      lines.add("Looked for " + Plural.of(more, "more file") + ", which --dry-run lists");
    }
    lines.addAll(lookup.passedOver());
    lines.add(outcome());
    if (tuning.fileBeneath().isPresent()) {
      lines.add(
          "Numbers of ranks that it was not measured for get \""
              + tuning.fileBeneath().get()
              + "\"");
    }
    fallback().ifPresent(lines::add);
    Translation translation = tuning.translation();
    lines.addAll(translation.caveats());
    lines.addAll(translation.dropped());
    translation.leftOut().forEach(hazard -> lines.add("Left out " + hazard));
    tuning.content().ifPresent(content -> lines.addAll(describe(content, level)));
    if (level >= EVERYTHING) {
      translation.cures().forEach(cure -> lines.add("Ranks get " + cure));
    }
    return lines;
  }

  /** What it costs that the file that suits the job exactly is missing, if it is. */
  public Optional<String> fallback() {
    boolean searched = !tuning.request().disabled() && tuning.request().file().isEmpty();
    boolean exact =
        tuning
            .file()
            .filter(f -> f.endsWith(tuning.wantedName()) || f.endsWith(tuning.measuredName()))
            .isPresent();
    if (!searched || exact) {
      return Optional.empty();
    }
    boolean sharesMemory = tuning.job().cpus().size() == 1 && !tuning.job().fabrics().equals("ofi");
    // The line on the tuning in force then says what to do.
    boolean nothingApplies =
        tuning.content().isPresent() && tuning.translation().inForce().isEmpty();
    String carrier = sharesMemory ? "shared memory" : "the network";
    return Optional.of(
        "This fallback changes neither correctness nor the use of "
            + tuning.job().network().orElse(carrier)
            + (nothingApplies ? "" : "; collectives may be slower. To measure: " + measureCommand));
  }

  private String outcome() {
    return switch (tuning.lookup().found().orElse(null)) {
      case null ->
          (tuning.request().disabled() ? "Tuning is off" : "No tuning file")
              + ": the library's defaults apply";
      case Found.IntelBinary binary when !binary.accepted() ->
          ("Pass tuning file to Intel MPI: \"" + binary.path() + "\". It could not be tried here,")
              + " and Intel MPI silently uses its default in place of a file that it rejects";
      case Found found when intelReportsToo() ->
          "Apply tuning file: \""
              + found.path()
              + "\""
              + (found instanceof Found.Text ? ", over the one that Intel MPI loads" : "");
      case Found found -> "Load tuning file: \"" + found.path() + "\"";
    };
  }

  /** From level 2, Intel MPI prints a "Load tuning file" line of its own. */
  private boolean intelReportsToo() {
    return tuning.job().mpi().filter(mpi -> mpi.family() == Family.INTEL).isPresent()
        && tuning
            .job()
            .userVariables()
            .getOrDefault("I_MPI_DEBUG", "")
            .matches("[+-]?([2-9]|\\d{2,})(,.*)?");
  }

  private List<String> describe(TuningFile content, int level) {
    List<String> lines = new ArrayList<>();
    List<String> inForce = tuning.translation().inForce();
    for (Assumption promise : tuning.translation().reliesOn()) {
      lines.add("Rules in force rely on your --assume " + promise);
    }
    if (level >= EVERYTHING) {
      String description = content.description().isEmpty() ? "" : "; " + content.description();
      lines.add("Tuning origin: " + content.origin() + description);
      inForce.forEach(line -> lines.add("Tuning in force: " + line));
    }
    if (inForce.isEmpty()) {
      lines.add(
          "Tuning in force: nothing in the file applies to this library and job size, so the library's defaults do. To measure: "
              + measureCommand);
    }
    return lines;
  }
}
