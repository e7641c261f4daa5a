package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.MpirunOptions.OUTPUT;
import static org.jmpirun.launcher.options.MpirunOptions.OUTPUT_FILENAME;
import static org.jmpirun.launcher.options.MpirunOptions.XML_FILE;
import static org.jmpirun.launcher.options.StreamOptions.ERROR_PATTERN;
import static org.jmpirun.launcher.options.StreamOptions.LABEL;
import static org.jmpirun.launcher.options.StreamOptions.LABEL_FORMAT;
import static org.jmpirun.launcher.options.StreamOptions.OUTPUT_FOLDER;
import static org.jmpirun.launcher.options.StreamOptions.OUTPUT_PATTERN;
import static org.jmpirun.launcher.options.StreamOptions.OUTPUT_TREE;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.compat.ForeignFlags;
import org.jmpirun.launcher.job.console.OutputFiles;
import org.jmpirun.launcher.job.console.OutputFormat;
import org.jmpirun.launcher.options.Origin;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.placement.LauncherStyle;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Reads the options that say how the ranks' output looks, and which files it goes to. */
final class OutputOptions {
  private static final List<String> WORDS =
      List.of(
          "tag",
          "tag-detailed",
          "tag-fullname",
          "rank",
          "timestamp",
          "xml",
          "merge-stderr-to-stdout");
  private static final List<String> PLACES = List.of("directory", "filename");
  private static final List<String> QUALIFIERS = List.of("nocopy", "copy", "raw");

  private final Settings settings;

  /** The items of {@code --output} under their full names, with their values. */
  private final Map<String, String> items = new HashMap<>();

  private boolean openMpi5;

  OutputOptions(Settings settings) {
    this.settings = settings;
    openMpi5 = LauncherStyle.of(settings.library()) == LauncherStyle.OPEN_MPI_5;
    for (Setting list : settings.inForce(OUTPUT)) {
      openMpi5 |= ForeignFlags.bare(list.origin().spelling()).equals("output");
      for (String item : list.text().split(",", -1)) {
        add(item, list);
      }
    }
  }

  OutputFormat format() {
    return new OutputFormat(
        label(), items.containsKey("xml") || settings.get(XML_FILE).isPresent());
  }

  boolean mergesStreams() {
    return items.containsKey("merge-stderr-to-stdout");
  }

  OutputFiles files() {
    Optional<String> named = settings.get(OUTPUT_FILENAME);
    Optional<String> stem = item("filename").or(() -> named.filter(_ -> openMpi5));
    Optional<String> tree = item("directory").or(() -> settings.get(OUTPUT_TREE)).or(() -> named);
    if (stem.isPresent() || tree.isPresent()) {
      String given = stem.or(() -> tree).orElseThrow();
      String path = given.replaceFirst("(?i)([:,](nocopy|copy|raw))+$", "");
      boolean copy =
          !items.containsKey("nocopy")
              && !given.substring(path.length()).toLowerCase(Locale.ROOT).contains("nocopy");
      return stem.isPresent()
          ? OutputFiles.withStem(Path.of(path), copy)
          : OutputFiles.openMpi(Path.of(path), copy);
    }
    OutputFiles others =
        settings
            .get(XML_FILE)
            .map(OutputFiles::single)
            .or(() -> settings.get(OUTPUT_FOLDER).map(OutputFiles::folder))
            .orElse(OutputFiles.NONE);
    return OutputFiles.patterns(
        settings.get(OUTPUT_PATTERN).or(others::stdout),
        settings.get(ERROR_PATTERN).or(others::stderr));
  }

  /** A label of ours that was typed beats Open MPI's, which beats one from a file. */
  private String label() {
    String tag = tag();
    boolean stamped = items.containsKey("timestamp");
    String stamp = !stamped ? "" : openMpi5 ? "[%T]" : "%T";
    Optional<Setting> own =
        settings
            .setting(LABEL_FORMAT)
            .or(() -> settings.setting(LABEL).filter(_ -> settings.isOn(LABEL)));
    if (own.filter(label -> tag.isEmpty() || label.origin().kind() == Origin.Kind.FLAG)
        .isPresent()) {
      String pattern = settings.get(LABEL_FORMAT).orElse("[%r] ");
      boolean intel =
          settings
              .library()
              .filter(mpi -> mpi.family() == MpiInstallation.Family.INTEL)
              .isPresent();
      // To Intel's launcher %t is the date, and to MPICH's the seconds since the start.
      return stamp + (intel ? pattern.replaceAll("\\G((?:[^%]|%[^t])*+)%t", "$1%D") : pattern);
    }
    return tag.isEmpty() && !stamped ? "" : stamp + tag + (openMpi5 ? "<%s>: " : "<%s>:");
  }

  private String tag() {
    String job = items.containsKey("tag-fullname") ? "jmpirun@%G" : "%G";
    if (items.containsKey("tag-detailed")) {
      return "[" + job + ",%r][%h:%P]";
    }
    if (items.containsKey("tag") || items.containsKey("tag-fullname")) {
      return "[" + job + ",%r]";
    }
    return items.containsKey("rank") ? "[%r]" : "";
  }

  private Optional<String> item(String name) {
    return Optional.ofNullable(items.get(name));
  }

  private void add(String item, Setting list) {
    String[] pair = item.split("=", 2);
    List<String> words = List.of(pair[0].strip().toLowerCase(Locale.ROOT).split(":", -1));
    for (String word : words) {
      List<String> known =
          pair.length == 2 ? PLACES : Stream.concat(WORDS.stream(), QUALIFIERS.stream()).toList();
      if (!word.isEmpty() || words.size() == 1) {
        String name =
            Spelling.unabbreviated(word, known)
                .filter(_ -> !item.endsWith("="))
                .orElseThrow(
                    () -> list.refusal(String.join(", ", WORDS) + ", dir=DIR or file=NAME"));
        items.put(name, pair.length == 2 ? pair[1] : "");
      }
    }
  }
}
