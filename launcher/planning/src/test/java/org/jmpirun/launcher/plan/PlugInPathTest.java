package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Open MPI 4 loads no component from the folders that follow a missing one. */
class PlugInPathTest {
  @Test
  void theLibrarysOwnComponentsComeBeforeAFolderThatAContainerMayLack() {
    assertThat(pathGiven(Map.of())).isEqualTo("SYSTEM_DEFAULT:/ours:USER_DEFAULT");
    assertThat(pathGiven(Map.of(PlugInPath.VARIABLE, "/a:SYS_DEFAULT:/b")))
        .isEqualTo("/a:SYS_DEFAULT:/ours:/b");
  }

  @Test
  void aPathOfPlainFoldersKeepsItsFirst() {
    assertThat(pathGiven(Map.of("OMPI_MCA_mca_base_component_path", "/a:/b")))
        .isEqualTo("/a:/ours:/b");
  }

  private static String pathGiven(Map<String, String> users) {
    Map<String, String> variables = new HashMap<>(users);
    PlugInPath.add("/ours", variables, List.of());
    return variables.get(PlugInPath.VARIABLE);
  }
}
