package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.jmpirun.launcher.model.JobId;
import org.junit.jupiter.api.Test;

class FabricJobKeysTest {
  private static final String OPEN_MPI = "OMPI_MCA_orte_precondition_transports";
  private static final JobId JOB = new JobId("jmpirun-00000000000a");

  /** Open MPI's PSM2 component insists on 33 characters that scan as %016llx-%016llx. */
  @Test
  void everyHostDerivesTheSameKeysInTheLibrariesForms() {
    Map<String, String> keys = keys(JOB, Map.of());
    assertThat(keys).isEqualTo(keys(JOB, Map.of()));
    assertThat(keys.get(OPEN_MPI)).matches("[0-9a-f]{16}-[0-9a-f]{16}");
    assertThat(keys.get("I_MPI_HYDRA_UUID")).matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  }

  @Test
  void theUsersKeyStaysButAnOuterJobsDoesNot() {
    assertThat(keys(JOB, Map.of(OPEN_MPI, "mine"))).containsEntry(OPEN_MPI, "mine");

    Map<String, String> rank = keys(JOB, Map.of());
    rank.put("JMPIRUN_JOB_ID", JOB.value());
    Map<String, String> inner = keys(new JobId("jmpirun-00000000000b"), rank);
    assertThat(inner.get(OPEN_MPI)).isNotEqualTo(rank.get(OPEN_MPI));
    assertThat(inner.get("I_MPI_HYDRA_UUID")).isNotEqualTo(rank.get("I_MPI_HYDRA_UUID"));
  }

  private static Map<String, String> keys(JobId job, Map<String, String> given) {
    Map<String, String> environment = new HashMap<>(given);
    FabricJobKeys.put(job, environment);
    return environment;
  }
}
