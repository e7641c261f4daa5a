package org.jmpirun.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.cpu.CpuIdentity;
import org.jmpirun.tuning.translate.Target;

/**
 * All about a job that its tuning depends on.
 *
 * @param libraryKnown false where the ranks may load another library than {@code mpi}
 * @param cpus of the hosts that run ranks, by host name, in the job's order
 * @param fabrics {@code shm}, {@code shm-ofi} or {@code ofi}
 * @param gigabits the speed of the slowest active port
 * @param network what carries the bytes, such as {@code InfiniBand}, where a port does
 * @param userVariables the ranks' environment as the user gave it, with {@code --mca} as variables
 */
public record TuningJob(
    Optional<MpiInstallation> mpi,
    boolean libraryKnown,
    Map<String, CpuIdentity> cpus,
    int ranks,
    String fabrics,
    Optional<String> provider,
    OptionalInt gigabits,
    Optional<String> network,
    Map<String, String> userVariables) {

  /** The names of the files that suit this job, best first. */
  List<String> fileNames(List<String> archs) {
    List<String> names = new ArrayList<>();
    for (String arch : archs) {
      String plain = "tuning_" + arch + "_" + fabrics;
      if (provider.isPresent()) {
        String named = plain + "_" + provider.get().replaceAll("[^A-Za-z0-9]", "-");
        gigabits.ifPresent(speed -> names.add(named + "_" + speed + ".dat"));
        names.add(named + ".dat");
      }
      names.add(plain + ".dat");
    }
    return names;
  }

  /** The name that only this job's library looks for, such as {@code tuning_x_shm.mpich4.dat}. */
  Optional<String> forOwnLibrary(String name) {
    return mpi.map(
        library ->
            name.substring(0, name.lastIndexOf('.') + 1)
                + library.family().key()
                + (library.family() == MpiInstallation.Family.INTEL ? "" : library.majorVersion())
                + ".dat");
  }

  Target target(MpiInstallation library) {
    return target(library.family(), library.majorVersion());
  }

  Target target(MpiInstallation.Family family, int majorVersion) {
    return new Target(family, majorVersion, ranks, cpus.size() > 1, userVariables);
  }
}
