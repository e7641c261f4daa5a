package org.jmpirun.launcher.compat;

import java.io.File;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;

/** The flags whose meaning their value settles, since launchers disagree on them. */
final class AmbiguousFlags {
  private AmbiguousFlags() {}

  /** As {@link ForeignFlags#rewrite}. */
  static Optional<List<Rewrite>> settle(String name, String typed, Deque<String> following) {
    String next = following.isEmpty() ? "" : following.getFirst();
    return switch (name) {
      case "s" -> become(typed, stdinOrPreload(next, following));
      case "tune" -> Optional.of(TuneFile.rewrite(typed, following.pop()));
      case "output" -> become(typed, output(following.pop()));
      case "binding" -> become(typed, IntelBindingFlags.binding(typed, following.pop()));
      case "cpu-bind" -> become(typed, IntelBindingFlags.cpuBind(following.pop()));
      case "ckpoint" -> checkpoints(following.pop());
      case "prefix" -> ownPrefix(next);
      case "debug" -> ownDebug(typed, next);
      case "mca/orte_default_hostfile" -> become(typed, unlessNone("--hostfile", following.pop()));
      case "mca/orte_default_dash_host" -> become(typed, unlessNone("-H", following.pop()));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static List<String> stdinOrPreload(String next, Deque<String> following) {
    if (StringUtils.isNumeric(next) || next.equals("all") || next.equals("none")) {
      return List.of("--stdin", following.pop());
    }
    if (next.endsWith(".jar") || next.endsWith(".java")) {
      return List.of();
    }
    throw Refusal.badInput(
        "-s is not supported like this. For Intel MPI's meaning, use --stdin with one rank, all or"
            + " none. For Open MPI's, --preload-binary, drop it: jars are sent to hosts that lack"
            + " them, and a native program must already be on every host.");
  }

  private static List<String> unlessNone(String flag, String value) {
    return value.equals("none") ? List.of() : List.of(flag, value);
  }

  private static List<String> output(String list) {
    List<String> options = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String[] pair = item.split("=", 2);
      String directive = pair[0].toLowerCase(Locale.ROOT);
      if (directive.equals("tag")) {
        options.add("--tag-output");
      } else if (pair.length == 2 && (directive.equals("dir") || directive.equals("directory"))) {
        options.addAll(List.of("--output-tree", pair[1]));
      } else {
        throw Refusal.badInput(
            "--output "
                + item
                + " is not supported. Use --label-format, --output-dir, --output-pattern or"
                + " --error-pattern.");
      }
    }
    return options;
  }

  private static Optional<List<Rewrite>> checkpoints(String state) {
    if (!List.of("off", "no", "disable", "0").contains(state.toLowerCase(Locale.ROOT))) {
      throw Refusal.badInput(
          "-ckpoint " + state + " is not supported. Have the program save its own state.");
    }
    return Optional.of(List.of());
  }

  private static Optional<List<Rewrite>> ownPrefix(String folder) {
    boolean openMpi =
        Stream.of("bin/ompi_info", "lib/openmpi", "lib/openmpi3", "lib/libmpi.so")
                .anyMatch(part -> holds(folder, part))
            || folder.toLowerCase(Locale.ROOT).contains("openmpi");
    if (openMpi && !folder.contains("jmpirun") && !holds(folder, "bin/jmpirun")) {
      throw Refusal.badInput(
          "--prefix names jmpirun's folder on the other hosts, but "
              + folder
              + " looks like an MPI library's. Use --mpi "
              + folder
              + " instead.");
    }
    return Optional.empty();
  }

  private static boolean holds(String folder, String part) {
    return new File(folder, part).exists();
  }

  private static Optional<List<Rewrite>> ownDebug(String typed, String next) {
    // Intel MPI's levels may have a sign and flags, as in +5,host.
    if (!StringUtils.isNumeric(
        StringUtils.substringBefore(StringUtils.stripStart(next, "+"), ','))) {
      throw Refusal.badInput(
          typed
              + " starts no debugger here. Use --debug N, with a level from 1 to 10, for the"
              + " start-up report, or put a debugger before the program.");
    }
    return Optional.empty();
  }

  private static Optional<List<Rewrite>> become(String typed, List<String> words) {
    return Optional.of(List.of(new Rewrite(typed, "", words)));
  }
}
