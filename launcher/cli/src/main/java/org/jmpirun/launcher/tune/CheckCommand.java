package org.jmpirun.launcher.tune;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.Thresholds;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.Command;
import org.jmpirun.launcher.command.Syntax;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.OptionGroup;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.Transport;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.translate.Target;
import org.jmpirun.tuning.translate.Translation;

/** {@code jmpitune check}. */
final class CheckCommand implements Command {
  private static final OptionGroup OPTIONS = new OptionGroup("");
  private static final Option<Integer> RANKS =
      OPTIONS.add(
          "-n --np N",
          ValueType.between(1, Limits.MAX_RANKS),
          "The job's ranks. Default: the fewest that reach every rule's range.");

  private static final Option<Set<Assumption>> ASSUME =
      OPTIONS
          .add("--assume LIST", ValueType.ASSUMPTIONS, "Show the files under these promises.")
          .repeatable();

  @Override
  public Syntax syntax() {
    return new Syntax(
        "check",
        "Validates tuning files, and shows what each becomes for each MPI library.",
        List.of("jmpitune check [-n N] [--assume LIST] FILE..."),
        "It needs no MPI library and starts no job.",
        Syntax.Operands.FILES,
        List.of(OPTIONS));
  }

  @Override
  public int run(Arguments arguments) {
    if (arguments.operands().isEmpty()) {
      throw Refusal.badInput("name a tuning file to check, as in: jmpitune check a.dat");
    }
    for (Path file : arguments.operands().stream().map(Path::of).toList()) {
      if (JobShape.isIntelBinary(file)) {
        throw Refusal.badInput(
            (file + " is in Intel MPI's binary format, which only Intel MPI reads. To see whether")
                + " it loads: jmpirun --mpi intel --tuning-bin FILE --dry-run PROGRAM");
      }
      TuningFile content = TuningFile.read(file);
      content.gpu().forEach((arch, entries) -> requireThresholds(file, arch, entries));
      explain(file, content, arguments.flags());
    }
    return ExitCode.SUCCESS;
  }

  private static void requireThresholds(Path file, String arch, Map<String, String> entries) {
    try {
      Thresholds.parse(entries);
    } catch (GpuException e) {
      throw Refusal.badInput("tuning file " + file + ", [gpu." + arch + "]: " + e.getMessage());
    }
  }

  private static void explain(Path path, TuningFile file, Settings flags) {
    int size = flags.get(RANKS).orElse(fewestRanks(file));
    Set<Assumption> promised = flags.all(ASSUME).stream().flatMap(Set::stream).collect(toSet());
    System.out.println(path + " is valid. Origin: " + file.origin() + ". " + file.description());

    file.gpu().forEach((arch, entries) -> System.out.println("For " + arch + " GPUs: " + entries));
    System.out.println("For a job of " + Plural.of(size, "rank") + " that spans hosts:");
    for (Family family : Family.values()) {
      for (int version : family == Family.INTEL ? List.of(2021) : List.of(4, 5)) {
        Target target = new Target(family, version, size, true, Map.of()).assuming(promised);
        System.out.println("\n" + target.library());
        if (file.library().orElse(family) == family) {
          print(Translation.of(file, target));
        } else {
          System.out.println("  passes the file over: it is for " + file.library().get().title());
        }
      }
    }
  }

  private static void print(Translation translation) {
    if (translation.inForce().isEmpty()) {
      System.out.println("  keeps its defaults");
    }
    translation.inForce().forEach(line -> System.out.println("  applies " + line));
    translation.leftOut().forEach(line -> System.out.println("  leaves out " + line));
    translation.caveats().forEach(line -> System.out.println("  note: " + line));
    translation
        .variables()
        .forEach((name, value) -> System.out.println("  sets " + name + "=" + value));
    translation
        .openMpiRules()
        .ifPresent(text -> System.out.print("  reads this rules file:\n" + text.indent(4)));
  }

  private static int fewestRanks(TuningFile file) {
    Stream<Range> ranges =
        Stream.concat(
            file.rules().stream().map(Rule::ranks),
            file.transports().stream().map(Transport::ranks));
    return Math.clamp(ranges.mapToLong(Range::first).max().orElse(0), 2, Limits.MAX_RANKS);
  }
}
