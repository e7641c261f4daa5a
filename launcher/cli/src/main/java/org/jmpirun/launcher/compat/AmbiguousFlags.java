package org.jmpirun.launcher.compat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.posix.Signal;

/** The flags whose meaning their value settles, since launchers disagree on them. */
final class AmbiguousFlags {
  private AmbiguousFlags() {}

  /** As {@link ForeignFlags#rewrite}. */
  static Optional<List<Rewrite>> settle(
      String name, String typed, Deque<String> following, Consumer<String> notices) {
    String next = following.isEmpty() ? "" : following.getFirst();
    return switch (name) {
      case "s" -> become(typed, stdinOrPreload(next, following));
      case "tune" -> Optional.of(TuneFile.rewrite(typed, following.pop()));
      case "runtime-options" -> become(typed, RuntimeOptions.flags(typed, following.pop()));
      case "trace" -> become(typed, preload("I_MPI_JOB_TRACE_LIBS", "libVT.so", next, following));
      case "check_mpi" ->
          become(typed, preload("I_MPI_JOB_CHECK_LIBS", "libVTmc.so", next, following));
      case "xterm" -> become(typed, terminals(following.pop()));
      case "forward-signals" -> become(typed, signals(typed, following.pop(), notices));
      case "binding" -> become(typed, IntelBindingFlags.binding(typed, following.pop()));
      case "cpu-bind" -> become(typed, IntelBindingFlags.cpuBind(following.pop()));
      case "ckpoint" -> checkpoints(following.pop());
      case "dev" -> become(typed, mpjDevice(following.pop()));
      case "psl" -> become(typed, mpjEagerLimit(following.pop()));
      case "prefix" -> prefix(typed, next, following);
      case "launch-agent" -> become(typed, daemonWrapper(typed, following.pop()));
      case "debug" -> ownDebug(typed, next);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static List<String> stdinOrPreload(String next, Deque<String> following) {
    return next.matches("(?i)[0-9][-,0-9]*|all|none")
        ? List.of("--stdin", following.pop())
        : List.of("--preload-binary");
  }

  /** mpjrun.sh looks for a file of this name when it is to use several hosts. */
  private static List<String> mpjDevice(String device) {
    return switch (device.toLowerCase(Locale.ROOT)) {
      case "multicore", "smpdev", "native" -> List.of();
      case "niodev", "hybdev", "mxdev" ->
          new File("machines").isFile() ? List.of("--default-hostfile", "machines") : List.of();
      default ->
          throw Refusal.badInput(
              "-dev "
                  + device
                  + " is no device of MPJ Express. Leave it out, or choose a fabric with --provider.");
    };
  }

  private static List<String> mpjEagerLimit(String bytes) {
    if (!bytes.matches("[1-9][0-9]{0,17}|0")) {
      throw Refusal.badInput(
          "-psl needs a number of bytes, such as 131072, not \"" + bytes + "\".");
    }
    return List.of("-J-Djmpirun.mpj.eagerBytes=" + bytes);
  }

  private static List<String> preload(
      String variable, String usual, String next, Deque<String> following) {
    String named = StringUtils.defaultIfBlank(ThisProcess.environment().get(variable), usual);
    return List.of(
        "--prepend-env", "LD_PRELOAD", next.matches(".*\\.so[.0-9]*") ? following.pop() : named);
  }

  private static List<String> terminals(String list) {
    String ranks = StringUtils.stripEnd(list, "!");
    String tool = list.endsWith("!") ? "xterm -hold -e" : "xterm -e";
    return List.of("-enable-x", "--gtool", tool + ":" + (ranks.equals("-1") ? "all" : ranks));
  }

  /** As in Open MPI 4, a list adds to the usual signals. Ours already has all that it can name. */
  private static List<String> signals(String typed, String list, Consumer<String> notices) {
    if (list.strip().equalsIgnoreCase("none")) {
      return List.of("--no-signal-forwarding");
    }
    for (String word : StringUtils.split(list, ", ")) {
      if (!word.equalsIgnoreCase("all")
          && Signal.parse(word).filter(Signal::isForwarded).isEmpty()) {
        notices.accept(
            "%s: \"%s\" is ignored, since it is no signal that jmpirun forwards. Use jmpictl signal."
                .formatted(typed, word));
      }
    }
    return List.of("--no-signal-forwarding=false");
  }

  private static Optional<List<Rewrite>> checkpoints(String state) {
    if (!List.of("off", "no", "disable", "0").contains(state.toLowerCase(Locale.ROOT))) {
      throw Refusal.badInput(
          "-ckpoint " + state + " is not supported. Have the program save its own state.");
    }
    return Optional.of(List.of());
  }

  /**
   * Open MPI puts its prefix on the paths of the other hosts, where the folder may be theirs alone.
   */
  private static Optional<List<Rewrite>> prefix(
      String typed, String folder, Deque<String> following) {
    if (folder.isBlank()) {
      throw Refusal.badInput(typed + " has an empty value. Name a folder, or drop it.");
    }
    boolean here =
        Stream.of("bin/ompi_info", "lib/openmpi", "lib/openmpi3", "lib/libmpi.so")
            .anyMatch(part -> holds(folder, part));
    boolean named =
        folder.toLowerCase(Locale.ROOT).contains("openmpi") && !folder.contains("jmpirun");
    if (!(here || named) || holds(folder, "bin/jmpirun")) {
      return Optional.empty();
    }
    Path home = Path.of(following.pop()).toAbsolutePath().normalize();
    // The system's folder is on the paths already, and may hold several libraries.
    if (home.equals(Path.of("/usr"))) {
      return become(typed, List.of());
    }
    List<String> words =
        new ArrayList<>(
            List.of(
                "--prepend-env",
                "PATH",
                home + "/bin",
                "--prepend-env",
                "LD_LIBRARY_PATH",
                home + "/lib"));
    if (here) {
      words.addAll(List.of("--mpi", home.toString()));
    }
    return become(typed, words);
  }

  /** What wraps Open MPI's daemon, such as a container, wraps the ranks that it starts. */
  private static List<String> daemonWrapper(String typed, String command) {
    Matcher parts = Pattern.compile("(?s)(|.*?\\s)(?:\\S*/)?[op]rted(?:\\s.*)?").matcher(command);
    if (!parts.matches()) {
      throw Refusal.badInput(
          typed
              + " "
              + command
              + " would start Open MPI's daemon, and jmpirun starts its own. For a wrapper around each rank, use --exec-agent.");
    }
    return parts.group(1).isBlank() ? List.of() : List.of("--exec-agent", parts.group(1).strip());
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
