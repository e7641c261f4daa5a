package org.jmpirun.launcher.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;
import org.jmpirun.launcher.options.LaunchOptions;
import org.jmpirun.launcher.options.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherParametersTest {
  @TempDir Path home;

  @Test
  void everyObeyedParameterSetsAnOptionUnderItsOwnName() throws IOException {
    Path file = Files.writeString(home.resolve("tune"), "btl = self");
    Map<String, String> samples =
        Map.of("FALSE", "0", "FILE", file.toString(), "LIST", "donotlaunch");
    for (ForeignFlag row : ParameterTable.PARAMETERS) {
      if (row.treatment() == Treatment.TAKEN) {
        for (String name : row.names()) {
          String variable = "OMPI_MCA_" + name.replace("*", "map");
          Map<String, String> environment =
              Map.of(
                  "HOME",
                  home.toString(),
                  variable,
                  samples.getOrDefault(row.values().getFirst(), "1"));
          Settings settings = Settings.read(List.of(), environment, new Installation(home));

          assertThat(
                  LaunchOptions.ALL.stream()
                      .map(settings::inForce)
                      .flatMap(List::stream)
                      .map(setting -> setting.origin().toString()))
              .as(name)
              .isNotEmpty()
              .allMatch(origin -> origin.equals(variable) || origin.contains(file.toString()));
        }
      }
    }
  }
}
