package org.jmpirun.launcher.posix;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.Sysroot;

/** What {@code /proc} says of a process, or of a thread by its id. One that is gone has no text. */
public record ProcFiles(Sysroot root, int pid) {
  public static ProcFiles of(int pid) {
    return new ProcFiles(Sysroot.LIVE, pid);
  }

  public Path path(String file) {
    return root.root().resolve("proc/" + pid + "/" + file);
  }

  public String read(String file) {
    return root.read("proc/" + pid + "/" + file).orElse("");
  }

  /** The value of a line of the file {@code status}, such as {@code TracerPid}. */
  public Optional<String> status(String field) {
    return read("status")
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .map(line -> line.substring(field.length() + 1).strip())
        .findFirst();
  }

  /** The letter that {@code ps} shows; X for one that is gone. */
  public char state() {
    return status("State").orElse("X").charAt(0);
  }

  public boolean isStopped() {
    return state() == 'T';
  }

  /** The ids of its threads, the main one first. */
  public List<Integer> threads() {
    return root.list("proc/" + pid + "/task").stream()
        .map(Integer::valueOf)
        .sorted((a, b) -> Integer.compareUnsigned(a - pid, b - pid))
        .toList();
  }
}
