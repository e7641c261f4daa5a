package org.jmpirun.launcher.stacks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RawPaths;
import org.jmpirun.launcher.survey.Scripts;
import org.jmpirun.providers.elf.ElfFile;

/**
 * Preloads {@code recorder/crash} into the ranks that are sure to take it well. It takes itself out
 * of {@code LD_PRELOAD} again, and goes on only to a suitable program that the same process
 * becomes.
 */
public final class CrashLibrary {
  private final Path library = Installation.current().nativeLibrary("crash");
  private final Map<Path, Boolean> suitable = new HashMap<>();

  /** Must be the last change to the variable. */
  public void preloadIfSuitable(String executable, String folder, Map<String, String> environment) {
    Path program = RawPaths.of(folder).resolve(RawPaths.of(executable));
    if (suitable.computeIfAbsent(program, file -> suits(loadedFor(file)))) {
      environment.merge("LD_PRELOAD", library.toString(), (others, ours) -> others + ":" + ours);
    }
  }

  private static Path loadedFor(Path program) {
    return Scripts.loader(Scripts.startOf(program))
        .filter(name -> name.startsWith("/") && StringUtils.isAsciiPrintable(name))
        .map(Path::of)
        .orElse(program);
  }

  /**
   * Not a static or a musl program, which would pass the variable on. AddressSanitizer refuses to
   * start after another library, and a JVM would write no report of its own.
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
