package org.jmpirun.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.options.PlacementOptions.BIND_TO;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS_PER_HOST;
import static org.jmpirun.launcher.options.StreamOptions.LABEL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Installation;
import org.jmpirun.launcher.command.CommandLines;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The orders of precedence are those that the launchers themselves showed. */
class SettingSourcesTest {
  private static final String BINDING = "hwloc_base_binding_policy";
  private static final String PRRTE_BINDING = "hwloc_default_binding_policy";

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();
  private Family family = Family.OPEN_MPI;
  private String version = "4.1.4";

  @Test
  void eachOfOpenMpisSourcesBeatsThoseBeforeIt() throws IOException {
    write("etc/jmpirun.conf", "bind-to = ours");
    Path site = write("mpi/etc/openmpi-mca-params.conf", BINDING + " = site # why");
    assertThat(binding("")).isEqualTo("site from " + BINDING + " in " + site);
    write(".openmpi/mca-params.conf", "-mca " + BINDING + " user");
    assertThat(binding("")).startsWith("user ");
    environment.put("HYDRA_BINDING", "foreign");
    environment.put("OMPI_MCA_" + BINDING, "variable");
    assertThat(binding("")).isEqualTo("variable from OMPI_MCA_" + BINDING);
    assertThat(binding("--mca " + BINDING + " mca")).isEqualTo("mca from --mca " + BINDING);
    assertThat(binding("--bind-to flag --mca " + BINDING + " mca")).startsWith("flag ");
    write("mpi/etc/openmpi-mca-params-override.conf", BINDING + "=forced");
    assertThat(binding("--bind-to flag")).startsWith("forced ");
  }

  @Test
  void openMpi5PutsPrrtesSourcesAboveItsOwn() throws IOException {
    version = "5.0.8";
    environment.put("OMPI_MCA_" + PRRTE_BINDING, "ompi");
    write("mpi/etc/prte-mca-params.conf", PRRTE_BINDING + " = site");
    assertThat(binding("")).startsWith("site ");
    write(".prte/mca-params.conf", PRRTE_BINDING + " = user");
    assertThat(binding("")).startsWith("user ");
    environment.put("PRTE_MCA_" + PRRTE_BINDING, "variable");
    assertThat(binding("")).startsWith("variable ");
    version = "4.1.4";
    assertThat(binding("")).startsWith("ompi ");
  }

  @Test
  void anotherLibrarysFilesDoNotCountAndItsVariablesComeSecond() throws IOException {
    family = Family.MPICH;
    write(".openmpi/mca-params.conf", BINDING + " = user");
    write(".mpiexec.conf", "-bind-to intel");
    assertThat(read("").get(BIND_TO)).isEmpty();
    environment.putAll(
        Map.of(
            "OMPI_MCA_" + BINDING,
            "ompi",
            "HYDRA_BINDING",
            "hydra",
            "HYDRA_PPN",
            "2",
            "I_MPI_PERHOST",
            "3"));
    assertThat(binding("")).startsWith("hydra ");
    assertThat(read("").get(RANKS_PER_HOST)).hasValue(2);
  }

  @Test
  void theSitesDefaultHostFileCountsOnceItNamesAHost() throws IOException {
    write("mpi/etc/openmpi-default-hostfile", "# Add hosts here\n");
    assertThat(read("").get(ClusterOptions.DEFAULT_HOST_FILE)).isEmpty();
    Path file = write("mpi/etc/openmpi-default-hostfile", "a slots=2\n");
    assertThat(read("").get(ClusterOptions.DEFAULT_HOST_FILE)).hasValue(file);
  }

  @Test
  void theSitesSshDoesNotReplaceASchedulersLauncher() throws IOException {
    write("mpi/etc/openmpi-mca-params.conf", "plm_rsh_agent = ssh : rsh");
    assertThat(read("").get(ClusterOptions.SSH_COMMAND)).isPresent();
    environment.putAll(Map.of("SLURM_JOB_ID", "1", "SLURM_JOB_NODELIST", "a"));
    assertThat(read("").get(ClusterOptions.SSH_COMMAND)).isEmpty();
  }

  @Test
  void hydrasFilesHoldFlags() throws IOException {
    family = Family.MPICH;
    environment.put("A", "mine");
    write("mpi/etc/mpiexec.hydra.conf", "-l");
    assertThat(read("").isOn(LABEL)).isTrue();
    Path user = write(".mpiexec.hydra.conf", "# mine\r\n-genv A 'a b' -bind-to core\r\n");
    assertThat(read("").isOn(LABEL)).isFalse();
    assertThat(binding("")).isEqualTo("core from -bind-to in " + user + ", line 2");
    assertThat(read("").exported()).containsEntry("A", "a b");
    assertThat(read("-genv A flag").exported()).containsEntry("A", "flag");

    family = Family.INTEL;
    write("mpi/intel64/etc/mpiexec.conf", "-l -ppn 1");
    write(".mpiexec.conf", "-ppn 2");
    assertThat(read("").isOn(LABEL)).isTrue();
    assertThat(read("").get(RANKS_PER_HOST)).hasValue(2);
  }

  /** Open MPI's ompi_info reads the same values from this file. */
  @Test
  void aBadLineIsNamedAndACommentedOneIsNotObeyed() throws IOException {
    Path file =
        write(
            ".openmpi/mca-params.conf",
            "/* old\r\n%s = none\r\n*/\r\n  # why\r\nbtl self\r\n/* new */ rmaps_base_pernode = 1\r\n"
                .formatted(BINDING));

    Settings settings = read("");
    assertThat(settings.get(BIND_TO)).isEmpty();
    assertThat(settings.get(RANKS_PER_HOST)).hasValue(1);
    assertThat(settings.notices()).singleElement().asString().startsWith(file + ", line 5: ");
  }

  @Test
  void aListOfSignalsUndoesTheFilesNone() throws IOException {
    write(".openmpi/mca-params.conf", "ess_base_forward_signals = none");
    assertThat(read("").isOn(MpirunOptions.NO_SIGNAL_FORWARDING)).isTrue();
    assertThat(read("--forward-signals USR1").isOn(MpirunOptions.NO_SIGNAL_FORWARDING)).isFalse();
  }

  @Test
  void aValueThatAsksForNothingStillHidesAWeakerOne() throws IOException {
    write(".openmpi/mca-params.conf", "rmaps_base_pernode = 1");
    assertThat(read("").get(RANKS_PER_HOST)).hasValue(1);
    assertThat(read("--mca rmaps_base_pernode false").get(RANKS_PER_HOST)).isEmpty();
  }

  @Test
  void parametersExportVariablesOverTheEnvironmentButUnderFlags() throws IOException {
    environment.putAll(Map.of("A", "mine", "DISPLAY", ":0", "OMPI_MCA_pml", "ob1"));
    Path tune = write("tune", "pml = ucx\nbtl = self\nrmaps_base_n_pernode = 3");
    write(
        ".openmpi/mca-params.conf",
        "mca_base_env_list = A=x;y+B=2+DISPLAY\nmca_base_env_list_delimiter = +\n-x C=3\nmca_base_param_file_prefix = "
            + tune);

    Settings settings = read("-x B=flag");
    assertThat(settings.exported())
        .isEqualTo(
            Map.of(
                "A",
                "x;y",
                "B",
                "flag",
                "C",
                "3",
                "DISPLAY",
                ":0",
                "OMPI_MCA_pml",
                "ob1",
                "OMPI_MCA_btl",
                "self"));
    assertThat(settings.get(RANKS_PER_HOST)).hasValue(3);
  }

  @Test
  void variablesAreExtendedAndNamedByTheirStart() {
    environment.putAll(Map.of("P", "b", "LC_A", "1", "LC_B", "2"));
    assertThat(
            read("--append-env P[;] c --prepend-env P a --append-env NEW[:] n -x LC_*").exported())
        .isEqualTo(Map.of("P", "a:b;c", "NEW", "n", "LC_A", "1", "LC_B", "2"));
  }

  @Test
  void theLaunchersParametersStayWithItAndAMisspeltOneIsNamed() {
    Settings settings =
        read(
            "--mca plm_rsh_agent rsh --mca orte_base_help_aggregate 0 --mca rmaps_base_oversubscibe 1");
    assertThat(settings.exported())
        .containsKey("OMPI_MCA_orte_base_help_aggregate")
        .doesNotContainKey("OMPI_MCA_plm_rsh_agent");
    assertThat(settings.notices())
        .singleElement()
        .asString()
        .endsWith("Did you mean rmaps_base_oversubscribe?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      plm rsh                            | --bootstrap=ssh
      plm ^slurm,tm                      | --bootstrap=ssh
      plm ^rsh                           | ''
      rmaps seq                          | --map-by=seq
          oob_tcp_dynamic_ipv4_ports 50,7-9  | --callback-ports=50:50
      rmaps_base_bynode 2                | --map-by=node
      rmaps_base_n_persocket 2           | --map-by=ppr:2:socket
      orte_abort_on_non_zero_status 0    | --ignore-exit-codes=true
      orte_abort_on_non_zero_status true | ''
      orte_max_vm_size -1                | ''
      orte_default_dash_host none        | ''
      rmaps_base_display_devel_map 1     | --show-ranks=true
      rtos recoverable                   | --keep-going=true
      """)
  void parametersBecomeOptions(String parameter, String options) {
    Settings settings = read("--mca " + parameter);
    assertThat(
            CommandLines.text(
                LaunchOptions.ALL.stream().map(settings::inForce).flatMap(List::stream).toList()))
        .isEqualTo(options);
    assertThat(settings.notices()).isEmpty();
  }

  private String binding(String flags) {
    Setting setting = read(flags).setting(BIND_TO).orElseThrow();
    return setting.text() + " from " + setting.origin();
  }

  private Settings read(String flags) {
    environment.put("HOME", home.toString());
    MpiInstallation mpi =
        new MpiInstallation(family, version, home + "/mpi", "", List.of(), Map.of(), List.of());
    return new SettingSources(
            CommandLines.jmpirun(flags).jobFlags(), environment, new Installation(home))
        .all(Optional.of(mpi));
  }

  private Path write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    return Files.writeString(home.resolve(file), text);
  }
}
