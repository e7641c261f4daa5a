package org.jmpirun.bench.soak;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Sysroot;

/** Finds one job's processes, on whichever host, by an entry in their environment. */
record JobProcesses(String mark) {
  private static final String RESTART_COUNT = "JMPIRUN_RESTART_COUNT";

  Stream<ProcessHandle> all() {
    return ProcessHandle.allProcesses().filter(process -> environment(process).contains(mark));
  }

  /** The rank's own process. Its children have its variables too, but another parent. */
  Optional<ProcessHandle> rank(int rank, int attempt) {
    return all()
        .filter(process -> variable(process, RESTART_COUNT).equals("" + attempt))
        .filter(process -> variable(process, "JMPIRUN_RANK").equals("" + rank))
        .filter(
            process ->
                process.parent().flatMap(p -> p.info().command()).orElse("").endsWith("/java"))
        .findFirst();
  }

  /** Empty if it is not set. */
  static String variable(ProcessHandle process, String name) {
    return environment(process).stream()
        .filter(entry -> entry.startsWith(name + "="))
        .map(entry -> entry.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  private static List<String> environment(ProcessHandle process) {
    return List.of(
        Sysroot.LIVE.read("proc/" + process.pid() + "/environ").orElse("").split("\0", -1));
  }
}
