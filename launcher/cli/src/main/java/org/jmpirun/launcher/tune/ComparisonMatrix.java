package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jmpirun.launcher.options.LibraryOptions;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.TuningOptions;
import org.jmpirun.launcher.options.ValueType;

/** Makes the variants of a comparison: every tuning with every provider and every library. */
final class ComparisonMatrix {
  private ComparisonMatrix() {}

  static List<JobVariant> of(
      LaunchFlags typed, List<Path> files, JobRunner jobs, List<String> program) {
    List<LaunchFlags> ways =
        tunings(typed, files).stream()
            .flatMap(way -> eachValue(way, LibraryOptions.PROVIDER))
            .flatMap(way -> eachValue(way, LibraryOptions.MPI))
            .toList();
    if (ways.size() == 1) {
      ways = List.of(ways.getFirst().tunedBy(Optional.empty()), ways.getFirst());
    }
    List<JobShape> shapes = ways.stream().map(way -> jobs.shape(way, program)).toList();
    List<String> names = new ArrayList<>();
    List<JobVariant> variants = new ArrayList<>();
    for (int i = 0; i < ways.size(); i++) {
      String name = name(shapes.get(i), shapes);
      names.add(name);
      long mention = names.stream().filter(name::equals).count();
      variants.add(
          new JobVariant(
              mention == 1 ? name : name + " (" + mention + ")",
              ways.get(i).words(),
              shapes.get(i)));
    }
    return variants;
  }

  private static List<LaunchFlags> tunings(LaunchFlags typed, List<Path> files) {
    List<LaunchFlags> ways = new ArrayList<>();
    if (Settings.ofFlags(typed.typed()).isOn(TuningOptions.NO_TUNING)) {
      ways.add(typed.tunedBy(Optional.empty()));
    }
    Stream.concat(
            typed.mentions(TuningOptions.TUNING_FILE).stream().map(ValueType.PATH::read),
            files.stream())
        .forEach(file -> ways.add(typed.tunedBy(Optional.of(file))));
    return ways.isEmpty() ? List.of(typed) : ways;
  }

  private static Stream<LaunchFlags> eachValue(LaunchFlags way, Option<?> option) {
    List<Setting> values = way.mentions(option);
    return values.isEmpty() ? Stream.of(way) : values.stream().map(way::with);
  }

  /** By what sets it apart from the others. */
  private static String name(JobShape shape, List<JobShape> all) {
    List<String> parts = new ArrayList<>();
    if (varies(all, JobShape::mpi)) {
      parts.add(shape.mpi());
    }
    if (varies(all, JobShape::provider)) {
      parts.add(shape.provider());
    }
    if (parts.isEmpty() || varies(all, JobShape::file)) {
      parts.add(shape.file().map(file -> shortName(file, all)).orElse(JobVariant.DEFAULTS));
    }
    return String.join(", ", parts);
  }

  private static boolean varies(List<JobShape> shapes, Function<JobShape, Object> part) {
    return shapes.stream().map(part).distinct().count() > 1;
  }

  private static String shortName(Path file, List<JobShape> all) {
    boolean hasNamesake =
        all.stream()
            .flatMap(shape -> shape.file().stream())
            .anyMatch(other -> !other.equals(file) && other.endsWith(file.getFileName()));
    return (hasNamesake ? file : file.getFileName()).toString();
  }
}
