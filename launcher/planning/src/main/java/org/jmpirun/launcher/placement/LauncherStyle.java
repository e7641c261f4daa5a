package org.jmpirun.launcher.placement;

import java.util.Optional;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Whose rules to follow where launchers read the same options differently. */
public enum LauncherStyle {
  OPEN_MPI_4,
  /** Numbers the ranks of one socket, or other object, before those of the next. */
  OPEN_MPI_5,
  /** Hydra. It follows a host list entry by entry, even where a host recurs. */
  MPICH,
  /** A descendant of Hydra, without its {@code -bind-to}. */
  INTEL;

  boolean isHydra() {
    return this == MPICH || this == INTEL;
  }

  /** That of the launcher that comes with the job's library. */
  public static LauncherStyle of(Optional<MpiInstallation> mpi) {
    if (mpi.isEmpty()) {
      return OPEN_MPI_4;
    }
    return switch (mpi.get().family()) {
      case OPEN_MPI -> mpi.get().majorVersion() >= 5 ? OPEN_MPI_5 : OPEN_MPI_4;
      case MPICH -> MPICH;
      case INTEL -> INTEL;
    };
  }
}
