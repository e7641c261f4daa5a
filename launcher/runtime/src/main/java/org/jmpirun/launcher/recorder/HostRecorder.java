package org.jmpirun.launcher.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ProcessStatistics;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.providers.mpi.MpiInstallation;

/** The recorder on one host, for one run of its ranks. */
public final class HostRecorder {
  private record MpiThread(int pid, int thread) {}

  private final Path folder;
  private final Path library;
  private final Map<RankId, MpiThread> mpiThreads = new HashMap<>();
  private final Map<RankId, ProcessUsage> lastSeen = new HashMap<>();

  private HostRecorder(Path folder, Path library) {
    this.folder = folder;
    this.library = library;
  }

  /** The ranks' files go in a new folder within the given one, which should be in memory. */
  public static HostRecorder open(Path parent, Optional<MpiInstallation> mpi) throws IOException {
    Installation installation = Installation.current();
    Path library = installation.nativeLibrary(mpi.map(HostRecorder::variantFor).orElse("recorder"));
    if (!Files.isRegularFile(library)) {
      throw Refusal.cannotLaunch(
          "the recorder, "
              + library
              + ", is not built. Install a C compiler, and run "
              + installation.home().resolve("recorder/build")
              + ".");
    }
    Path folder = Files.createTempDirectory(parent, "recorder");
    // LD_PRELOAD splits at these, and knows no quoting.
    boolean splits = library.toString().contains(" ") || library.toString().contains(":");
    return new HostRecorder(
        folder,
        splits
            ? Files.createSymbolicLink(folder.resolve(library.getFileName()), library)
            : library);
  }

  /** Changes the environment of a rank that is about to start. */
  public void preloadInto(RankId rank, Map<String, String> environment) {
    environment.put("JMPIRUN_RECORD_FILE", fileOf(rank).toString());
    environment.put("JMPIRUN_AGENT_PID", String.valueOf(ProcessHandle.current().pid()));
    // First, since the user may preload libmpi itself.
    environment.merge("LD_PRELOAD", library.toString(), (users, ours) -> ours + ":" + users);
    // Else a program built with AddressSanitizer refuses to start behind a preloaded library.
    environment.merge(
        "ASAN_OPTIONS", "verify_asan_link_order=0", (users, ours) -> ours + ":" + users);
  }

  /**
   * Empty until the rank enters MPI_Init, and for good if its MPI is linked statically. Any thread
   * may ask.
   */
  public Optional<RankActivity> activity(RankId rank) {
    return RecordFile.read(fileOf(rank)).map(RecordFile::activity);
  }

  /** Notes a running rank's CPU time and memory, which it can't do itself once it is killed. */
  public void sampleUsage(RankId rank, int rankPid) {
    if (!mpiThreads.containsKey(rank)) {
      // In a container the process may know itself by another process's id.
      RecordFile.read(fileOf(rank))
          .map(
              file ->
                  ProcessTree.from(rankPid).contains(file.pid())
                      ? new MpiThread(file.pid(), file.initThread())
                      : new MpiThread(rankPid, rankPid))
          .ifPresent(found -> mpiThreads.put(rank, found));
    }
    MpiThread mpi = mpiThreads.get(rank);
    if (mpi != null) {
      ProcessUsage usage =
          new ProcessUsage(
              ProcessStatistics.cpuSeconds(mpi.pid()),
              ProcessStatistics.cpuWaitSeconds(mpi.pid(), mpi.thread()),
              ProcessStatistics.peakBytes(mpi.pid()));
      lastSeen.merge(rank, usage, ProcessUsage::max);
    }
  }

  /** For a rank that has just ended. */
  public Optional<RankProfile> profile(RankId rank) {
    return RecordFile.read(fileOf(rank))
        .map(file -> file.profile(rank.rank(), lastSeen.getOrDefault(rank, ProcessUsage.NONE)));
  }

  /** The build that offers no function which the library lacks. See {@code recorder/build}. */
  private static String variantFor(MpiInstallation mpi) {
    return switch (mpi.family()) {
      case OPEN_MPI -> mpi.majorVersion() < 5 ? "recorder-mpi3" : "recorder-nolarge";
      case MPICH -> mpi.majorVersion() < 4 ? "recorder-mpi3" : "recorder";
      // The oldest release that has been seen to hold them all.
      case INTEL -> mpi.isBefore("2021.17") ? "recorder-mpi3" : "recorder";
    };
  }

  private Path fileOf(RankId rank) {
    return folder.resolve(rank.world() + "." + rank.rank());
  }
}
