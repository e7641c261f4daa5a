package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  public List<String> lines(int level) {
    Lookup lookup = tuning.lookup();
    List<String> lines = new ArrayList<>(List.of("Platform: " + tuning.platform().describe()));
    for (Path miss : level >= EVERYTHING ? lookup.allNotFound() : lookup.notFound()) {
      lines.add("File \"" + miss + "\" not found");
    }
    lines.addAll(lookup.passedOver());
    lines.add(outcome());
    fallback().ifPresent(lines::add);
    Translation translation = tuning.translation();
    lines.addAll(translation.caveats());
    lines.addAll(translation.dropped());
    translation.leftOut().forEach(hazard -> lines.add("Left out " + hazard));
    tuning.content().ifPresent(content -> lines.addAll(describe(content, level)));
    return lines;
  }

  /** What it costs that the file that suits the job exactly is missing, if it is. */
  public Optional<String> fallback() {
    boolean searched = !tuning.request().disabled() && tuning.request().file().isEmpty();
    if (!searched || tuning.file().filter(f -> f.endsWith(tuning.wantedName())).isPresent()) {
      return Optional.empty();
    }
    boolean sharesMemory = tuning.job().cpus().size() == 1 && !tuning.job().fabrics().equals("ofi");
    String carrier = sharesMemory ? "shared memory" : "the network";
    return Optional.of(
        "This fallback changes neither correctness nor the use of "
            + tuning.job().network().orElse(carrier)
            + "; collectives may be slower. To measure: "
            + measureCommand);
  }

  private String outcome() {
    return switch (tuning.lookup().found().orElse(null)) {
      case null ->
          (tuning.request().disabled() ? "Tuning is off" : "No tuning file")
              + ": the library's defaults apply";
      case Found.IntelBinary binary when !binary.accepted() ->
          ("Pass tuning file to Intel MPI: \"" + binary.path() + "\". It could not be tried here,")
              + " and Intel MPI silently uses its default in place of a file that it rejects";
      case Found found -> "Load tuning file: \"" + found.path() + "\"";
    };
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
