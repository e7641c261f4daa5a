package org.jmpirun.launcher.stacks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RawPaths;
import org.jmpirun.providers.elf.ElfFile;

/**
 * Preloads {@code recorder/crash/snapshot.c} into the ranks that are sure to take it well. It takes
 * itself out of {@code LD_PRELOAD} again, so that it never reaches a program that we have not seen.
 */
public final class CrashLibrary {
  private static final String VARIABLE = "LD_PRELOAD";

  private final Path library =
      Installation.current()
          .home()
          .resolve(
              "lib/libjmpirun-crash-"
                  + System.getProperty("os.arch").replace("amd64", "x86_64")
                  + ".so");
  private final Map<String, Boolean> suits = new HashMap<>();

  /** Must be the last change to the variable. */
  public void preloadIfSuitable(
      String workingFolder, String executable, Map<String, String> environment) {
    String file = executable.startsWith("/") ? executable : workingFolder + "/" + executable;
    if (suits.computeIfAbsent(file, this::suits)) {
      environment.merge(VARIABLE, library.toString(), (others, ours) -> others + ":" + ours);
    }
  }

  /**
   * Not a script, whose interpreter we have not seen, nor a static or a musl program, which would
   * pass the variable on. AddressSanitizer refuses to start after another library, and a JVM would
   * write no report of its own.
   */
  private boolean suits(String executable) {
    Optional<ElfFile> program = ElfFile.read(RawPaths.of(executable));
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
