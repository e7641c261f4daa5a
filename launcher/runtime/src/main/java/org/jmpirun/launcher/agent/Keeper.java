package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.posix.ChildProcesses;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Spawner;

/**
 * The process of {@code libexec/keeper.sh}, which cleans up the host however the agent ends. Any
 * thread may talk to it.
 */
final class Keeper implements AutoCloseable {
  private static final int LONGEST_LINE = 256;

  /**
   * The lease must outlast the head's patience. Its last renewal may precede the agent's last word
   * by two beats, and the keeper's first beat may be a short one.
   */
  private static final int SPARE_BEATS = 3;

  private final ByteBuffer buffer = ByteBuffer.allocateDirect(LONGEST_LINE);
  private final Descriptor pipe;
  private final ChildProcesses process;
  private boolean closed;

  Keeper(JobFolders folders, Map<String, String> environment, ThreadOwner threads) {
    process = new ChildProcesses(threads);
    Map<String, String> variables =
        Map.of(
            "PATH",
            "/usr/bin:/bin:" + environment.getOrDefault("PATH", ""),
            "JOB_FOLDER",
            folders.files().toString(),
            "SHM_FOLDER",
            folders.sharedMemory().map(Path::toString).orElse(""),
            "JOB_START",
            String.valueOf(Instant.now().getEpochSecond() - 1),
            "PROCESS_SCOPE",
            JobFolders.processScope(),
            "JOB_MARK",
            folders.processMark());
    String scripts = Installation.current().home().resolve("libexec").toString();
    try (Descriptor nothing = Descriptor.nullDevice()) {
      Descriptor.Pipe ends = Descriptor.pipe();
      pipe = ends.writeEnd();
      try (Descriptor lines = ends.readEnd()) {
        Spawner.withholdOpenFiles();
        List<Descriptor> streams = List.of(lines, nothing, nothing);
        List<String> words = List.of("sh", "./keeper.sh");
        process.spawn(
            new Spawner.Command("/bin/sh", words, variables, scripts, List.of(), streams, false),
            _ -> {});
      }
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot run "
              + scripts
              + "/keeper.sh: "
              + IoFailures.reason(e)
              + ". Check the installation.");
    }
  }

  /** From now on it kills the agent and the ranks if the lease is not renewed within the limit. */
  void requireLease(Duration limit, Duration beat) {
    long beats = limit.toMillis() / beat.toMillis() + SPARE_BEATS;
    tell("lease " + beats + " " + beat.toMillis() / 1000.0);
  }

  void renewLease() {
    tell("renew");
  }

  /** The lease does not run out until it has been renewed again. */
  void pauseLease() {
    tell("pause");
  }

  void killRanks() {
    tell("kill");
  }

  void started(int processGroup) {
    tell("started " + processGroup);
  }

  /** The number may now be given to another process. */
  void ended(int processGroup) {
    tell("ended " + processGroup);
  }

  /** Some of the dead ranks never finalized, so their library may have left shared memory. */
  void removeSegments() {
    tell("unfinalized");
  }

  void removeAtEnd(Path file) {
    tell("remove " + file);
  }

  /** The job's processes are dead; returns when its files are gone too. */
  @Override
  public void close() {
    synchronized (this) {
      tell("killed");
      closed = true;
      pipe.close();
    }
    process.awaitAll();
  }

  private synchronized void tell(String line) {
    if (closed) {
      return;
    }
    try {
      pipe.writeAll(buffer.clear().put((line + "\n").getBytes(UTF_8)).flip());
    } catch (IOException killed) {
      // The job can go on without its keeper.
    }
  }
}
