package org.jmpirun.launcher.tune;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.file.OldSearchFile;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.translate.Target;

/**
 * What a dry run says of a job.
 *
 * @param tuningFile the tuning file that it would load
 * @param fileBeneath the shipped one that lies beneath that, if it is an {@link OldSearchFile}
 * @param measuredName the name of the file that would suit it and its library exactly
 */
record JobShape(
    MpiInstallation library,
    String provider,
    String transport,
    String platform,
    int ranks,
    List<String> hosts,
    Optional<String> tuningFile,
    Optional<String> fileBeneath,
    String measuredName) {

  static JobShape of(LaunchPlan plan) {
    return new JobShape(
        plan.mpi()
            .orElseThrow(
                () -> Refusal.cannotLaunch("no MPI library was found. Name one with --mpi.")),
        plan.provider().name(),
        plan.provider().transport(),
        plan.tuning().platform().name(),
        plan.world().size(),
        plan.world().hosts(),
        plan.tuning().file().map(Path::toString),
        plan.tuning().fileBeneath().map(Path::toString),
        plan.tuning().measuredName());
  }

  /** The library and its version. */
  String mpi() {
    return library.title();
  }

  Optional<Path> file() {
    return tuningFile.map(Path::of);
  }

  /** The file's content, unless it is one of Intel's. */
  Optional<TuningFile> textFile() {
    Optional<TuningFile> own = file().filter(file -> !isIntelBinary(file)).map(TuningFile::read);
    Optional<TuningFile> shipped = fileBeneath.map(Path::of).map(TuningFile::read);
    return own.flatMap(OldSearchFile::of).flatMap(old -> shipped.map(old::over)).or(() -> own);
  }

  static boolean isIntelBinary(Path file) {
    return new DiskStore(Installation.current()).isIntelBinary(file);
  }

  /** {@code shm}, {@code shm-ofi} or {@code ofi}. */
  static String fabricsOf(String fileName) {
    String[] fields = fileName.split("[_.]", -1);
    return fields.length > 2 ? fields[2] : "";
  }

  Target target(Map<String, String> userVariables) {
    return new Target(
        library.family(), library.majorVersion(), ranks, hosts.size() > 1, userVariables);
  }

  JobShape requireSeveralRanks() {
    if (ranks < 2) {
      throw Refusal.badInput("one rank has no collectives to time. Give -n 2 or more.");
    }
    return this;
  }

  /** Such as "2 ranks on a (skx), Open MPI 4.1.4, shared memory". */
  String describe() {
    return (Plural.of(ranks, "rank") + " on " + HostMessages.names(hosts) + " (" + platform + "), ")
        + (mpi() + ", " + transport);
  }
}
