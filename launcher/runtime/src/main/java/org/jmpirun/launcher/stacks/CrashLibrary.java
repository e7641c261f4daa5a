package org.jmpirun.launcher.stacks;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.SearchPath;
import org.jmpirun.providers.elf.ElfFile;

/**
 * Preloads {@code recorder/crash/snapshot.c} into the ranks that are sure to take it well. It takes
 * itself out of {@code LD_PRELOAD} again, so that it never reaches a program that we have not seen.
 */
public final class CrashLibrary {
  private static final String VARIABLE = "LD_PRELOAD";

  /** These become the program that follows, in the same process. */
  private static final Set<String> WRAPPERS =
      Set.of("chrt", "env", "hwloc-bind", "ionice", "nice", "nohup", "numactl", "taskset");

  private final Path library = Installation.current().nativeLibrary("crash");
  private final Map<List<Object>, Integer> copies = new HashMap<>();

  /** Must be the last change to the variable. */
  public void preloadIfSuitable(
      String executable, List<String> words, String folder, Map<String, String> environment) {
    // The same words are another program in another folder.
    List<Object> command = List.of(executable, folder, words);
    int count =
        copies.computeIfAbsent(command, _ -> copiesFor(executable, words, folder, environment));
    for (int i = 0; i < count; i++) {
      environment.merge(VARIABLE, library.toString(), (others, ours) -> others + ":" + ours);
    }
  }

  /** Each wrapper takes one copy off the list, and the program the last. */
  private int copiesFor(
      String executable, List<String> words, String folder, Map<String, String> environment) {
    Path workingFolder = RawPaths.of(folder);
    Path program = RawPaths.of(executable.startsWith("/") ? executable : folder + "/" + executable);
    int count = 1;
    for (String word : words.subList(1, words.size())) {
      if (!WRAPPERS.contains(String.valueOf(program.getFileName()))) {
        break;
      }
      boolean changesLookup = Stream.of("-", "LD_", "PATH=").anyMatch(word::startsWith);
      if (!suits(program) || (program.endsWith("env") && changesLookup)) {
        return 0;
      }
      try {
        Optional<Path> next = SearchPath.of(environment, workingFolder).find(word);
        count += next.isPresent() ? 1 : 0;
        program = next.orElse(program);
      } catch (InvalidPathException notUtf8) {
        return 0;
      }
    }
    return suits(program) ? count : 0;
  }

  /**
   * Not a script, whose interpreter we have not seen, nor a static or a musl program, which would
   * pass the variable on. AddressSanitizer refuses to start after another library, and a JVM would
   * write no report of its own.
   */
  private boolean suits(Path executable) {
    Optional<ElfFile> program = ElfFile.read(executable);
    if (program.isEmpty() || !program.get().needed().contains("libc.so.6")) {
      return false;
    }
    for (String needed : program.get().needed()) {
      if (needed.contains("asan.") || needed.contains("asan-") || needed.startsWith("libjli")) {
        return false;
      }
    }
    // The variable has no way to quote its separators.
    return library.toString().chars().noneMatch(c -> c == ' ' || c == ':')
        && ElfFile.read(library)
            .filter(elf -> elf.machine() == program.get().machine())
            .isPresent();
  }
}
