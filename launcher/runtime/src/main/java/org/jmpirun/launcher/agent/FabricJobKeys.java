package org.jmpirun.launcher.agent;

import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.jmpirun.launcher.model.JobId;

/**
 * The 128 bits by which PSM2 and PSM3 tell one job's packets and shared memory from another's. Each
 * MPI library expects its launcher to choose them, and all ranks of a job must have the same.
 */
final class FabricJobKeys {
  /** Without it Open MPI 5 cannot open PSM2. */
  private static final String OPEN_MPI = "OMPI_MCA_orte_precondition_transports";

  /** Intel MPI makes FI_PSM3_UUID from it. */
  private static final String INTEL_MPI = "I_MPI_HYDRA_UUID";

  private FabricJobKeys() {}

  /** The user's own values stay, but not those inherited from a job whose rank started this one. */
  static void put(JobId job, Map<String, String> environment) {
    String outerJob = environment.get("JMPIRUN_JOB_ID");
    if (outerJob != null) {
      variables(outerJob).forEach(environment::remove);
    }
    variables(job.value()).forEach(environment::putIfAbsent);
  }

  private static Map<String, String> variables(String jobId) {
    long bits = 0;
    for (int i = 0; i < jobId.length(); i++) {
      bits = bits * 131 + jobId.charAt(i);
    }
    // An odd factor spreads the id over the other half, so that no part is the same in all jobs.
    long high = bits * 0x9E3779B97F4A7C15L;
    HexFormat hex = HexFormat.of();
    return Map.of(
        OPEN_MPI,
        hex.toHexDigits(high) + "-" + hex.toHexDigits(bits),
        INTEL_MPI,
        new UUID(high, bits).toString());
  }
}
