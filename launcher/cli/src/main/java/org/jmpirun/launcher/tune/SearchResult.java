package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.file.TuningFile.Origin;
import org.jmpirun.tuning.search.Candidate;
import org.jmpirun.tuning.search.Findings;

/**
 * Tells how a search ended, and writes its file if something won.
 *
 * @param named whether the user named the file, and so counts on its being there
 */
record SearchResult(TunedJob job, OutputFile output, boolean named) {
  static final String NO_WINNER = "Nothing was measurably faster than the tuning in force";

  void save(Findings findings) {
    Candidate winners = findings.winners().over(job.inForce());
    if (!findings.unconfirmed().isEmpty()) {
      saveUnconfirmed(findings.unconfirmed().over(winners));
    }
    if (findings.winners().isEmpty()) {
      keepTuningInForce(NO_WINNER);
    } else {
      install(job.files().of(winners), findings.evidence());
    }
  }

  void saveUnconfirmed(Candidate tuning) {
    job.progress("Some leaders won only once. They go in a file that jmpirun doesn't look for");
    new OutputFile(Path.of(output.path() + ".unconfirmed")).write(job.files().of(tuning).text());
  }

  void install(TuningFile file, List<String> evidence) {
    StringBuilder text = new StringBuilder("; Written by jmpitune.\n");
    for (String line : evidence) {
      System.out.println(line);
      text.append("; " + line.replaceAll("\\p{Cntrl}", " ") + ".\n");
    }
    output.write(text + file.text());
    if (!job.budget().isInterrupted()) {
      Optional<Path> loaded = job.jobs().shape(job.flags().withUsualTuning(), job.program()).file();
      System.out.println(
          loaded.equals(Optional.of(output.path()))
              ? "jmpirun now loads it for such jobs. To see the gain: jmpitune compare, with the same options"
              : "To use it, give jmpirun --tuning-bin " + output.path());
    }
  }

  /** A named file gets a copy of the tuning in force, which claims no measurement. */
  void keepTuningInForce(String reason) {
    JobShape shape = job.shape();
    if (!named || job.budget().isInterrupted() || shape.file().equals(Optional.of(output.path()))) {
      System.out.println(reason + ", so no tuning file is written");
      return;
    }
    System.out.println(reason);
    Optional<TuningFile> old = shape.textFile();
    TuningFile copy =
        new TuningFile(
            Origin.UNSTATED,
            old.isEmpty() ? "The library's defaults" : "A copy of " + shape.file().orElseThrow(),
            old.flatMap(TuningFile::library),
            old.filter(TuningFile::assumeCommutative).isPresent(),
            old.map(TuningFile::rules).orElse(List.of()),
            old.map(TuningFile::transports).orElse(List.of()),
            old.map(TuningFile::gpu).orElse(Map.of()));
    output.write("; Written by jmpitune.\n; " + reason + ".\n" + copy.text());
  }
}
