package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.Collection;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.cpu.CpuIdentity;
import org.jmpirun.tuning.cpu.CpuTable;
import org.jmpirun.tuning.file.TuningFile;

/** All that the resolver reads, so that planning does no I/O of its own. */
public interface TuningStore {
  /** What Intel MPI did with one of its binary files. */
  enum IntelVerdict {
    ACCEPTED,
    REJECTED,
    /** The library couldn't be tried on a CPU like the job's. */
    UNTRIED
  }

  CpuTable cpuTable();

  boolean exists(Path path);

  boolean isIntelBinary(Path file);

  TuningFile read(Path file);

  IntelVerdict tryOnIntel(Path file, MpiInstallation intel, Collection<CpuIdentity> cpus);
}
