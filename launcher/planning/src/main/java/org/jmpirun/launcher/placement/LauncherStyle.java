package org.jmpirun.launcher.placement;

import java.util.Optional;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Whose rules to follow where launchers read the same options differently. */
public enum LauncherStyle {
  OPEN_MPI_4,
  /** Numbers the ranks of one socket, or other object, before those of the next. */
  OPEN_MPI_5,
  /** MPICH's and Intel's. It follows a host list entry by entry, even where a host recurs. */
  HYDRA;

  /** That of the launcher that comes with the job's library. */
  public static LauncherStyle of(Optional<MpiInstallation> mpi) {
    if (mpi.isEmpty()) {
      return OPEN_MPI_4;
    }
    if (mpi.get().family() != MpiInstallation.Family.OPEN_MPI) {
      return HYDRA;
    }
    return mpi.get().majorVersion() >= 5 ? OPEN_MPI_5 : OPEN_MPI_4;
  }
}
