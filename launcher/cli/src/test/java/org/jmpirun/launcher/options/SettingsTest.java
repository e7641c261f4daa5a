package org.jmpirun.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.options.LibraryOptions.JVM_OPTION;
import static org.jmpirun.launcher.options.LibraryOptions.PROVIDER;
import static org.jmpirun.launcher.options.PlacementOptions.RANKS_PER_HOST;
import static org.jmpirun.launcher.options.ProgramOptions.TIME_LIMIT;
import static org.jmpirun.launcher.options.StreamOptions.LABEL;
import static org.jmpirun.launcher.options.TuningOptions.TUNING_FILE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.CommandLines;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.run.JmpirunCommand;
import org.jmpirun.launcher.run.Requests;
import org.jmpirun.tuning.safety.Assumption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static final String SITE = "etc/jmpirun.conf";
  private static final String USER = ".config/jmpirun/jmpirun.conf";

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void flagBeatsVariableBeatsUserBeatsSite() throws IOException {
    write(SITE, "provider = tcp");
    assertThat(read().get(PROVIDER)).hasValue("tcp");
    write(USER, "# mine\nprovider = verbs");
    assertThat(read().get(PROVIDER)).hasValue("verbs");
    assertThat(read().setting(PROVIDER).orElseThrow().origin())
        .hasToString("provider in " + home.resolve(USER) + ", line 2");
    environment.put("FI_PROVIDER", "psm3");
    assertThat(read().get(PROVIDER)).hasValue("psm3");
    environment.put("I_MPI_OFI_PROVIDER", "psm2");
    assertThat(read().get(PROVIDER)).hasValue("psm2");
    assertThat(read("--provider", "tcp", "--provider", "mlx").get(PROVIDER)).hasValue("mlx");
  }

  @Test
  void aFlagOverridesItsRivalsFromWeakerSources() {
    environment.put("I_MPI_TUNING_BIN", "a.dat");
    assertThat(read().get(TUNING_FILE)).hasValue("a.dat");
    assertThat(read("--no-tuning").get(TUNING_FILE)).isEmpty();
    assertThat(read("--no-tuning=false").get(TUNING_FILE)).hasValue("a.dat");
  }

  @Test
  void promisesAddUpFromEverySource() throws IOException {
    assertThat(Requests.tuning(read()).assumptions()).isEmpty();
    environment.put("JMPIRUN_ASSUME", "like-datatypes");
    assertThat(Requests.tuning(read("--assume", "commutative")).assumptions())
        .containsExactlyInAnyOrder(Assumption.COMMUTATIVE, Assumption.LIKE_DATATYPES);
    write(USER, "assume = comutative");
    assertThatThrownBy(() -> Requests.tuning(read()))
        .hasMessageContainingAll("line 1", "Did you mean commutative?");
  }

  @ParameterizedTest
  @CsvSource({
    "OMPI_MCA_hwloc_base_binding_policy, none, --bind-to=none",
    "PRTE_MCA_hwloc_default_binding_policy, none, --bind-to=none",
    "HYDRA_BINDING, none, --bind-to=none",
    "OMPI_MCA_orte_default_hostfile, /h, --default-hostfile=/h",
    "PRTE_MCA_prte_default_hostfile, /h, --default-hostfile=/h",
    "HYDRA_HOST_FILE, /h, --hostfile=/h",
    "OMPI_MCA_rmaps_base_n_persocket, 2, --map-by=ppr:2:socket",
    "OMPI_MCA_rmaps_base_oversubscribe, yes, --oversubscribe=yes",
    "OMPI_MCA_plm_rsh_agent, ssh : rsh, --ssh-command=ssh : rsh",
    "MPIEXEC_PORT_RANGE, 5000:5100, --callback-ports=5000:5100",
    "MPIEXEC_TIMEOUT, 2, --timeout=2"
  })
  void otherLaunchersVariablesCountUnderTheirOwnNames(String name, String value, String setting) {
    environment.put(name, value);
    assertThat(CommandLines.text(inForce(read()))).isEqualTo(setting);
    assertThat(inForce(read()).getFirst().origin()).hasToString(name);
  }

  @Test
  void aVariableThatAsksForNothingSetsNothingAndOneThatIsIgnoredGetsANotice() {
    environment.putAll(
        Map.of(
            "OMPI_MCA_rmaps_base_n_pernode",
            "0",
            "MPIEXEC_TIMEOUT",
            "-1",
            "OMPI_MCA_btl",
            "self",
            "OMPI_MCA_orte_launch_agent",
            "mine"));
    assertThat(inForce(read())).isEmpty();
    assertThat(read().notices())
        .singleElement()
        .asString()
        .startsWith("OMPI_MCA_orte_launch_agent is ignored: ");
  }

  @Test
  void theUsersParameterFileStandsBetweenTheTwoConfigurationFiles() throws IOException {
    write(SITE, "bind-to = core");
    write(".openmpi/mca-params.conf", "btl = self\nhwloc_base_binding_policy = none\n");
    assertThat(CommandLines.text(inForce(read()))).isEqualTo("--bind-to=none");
    write(USER, "bind-to = socket");
    assertThat(CommandLines.text(inForce(read()))).isEqualTo("--bind-to=socket");
  }

  @Test
  void exportedVariablesSteerTheOptions() {
    assertThat(read("-x", "I_MPI_PERHOST=3").count(RANKS_PER_HOST)).hasValue(3);
  }

  @Test
  void theEnvironmentBeatsAFilesVariables() throws IOException {
    write(SITE, "mca = btl self\nexport = A=site\nexport = B=site\njvm-option = -Xss1m");
    environment.put("A", "mine");
    Settings settings = read("-J", "-ea", "--mca", "pml", "a=b");
    assertThat(settings.exported())
        .isEqualTo(Map.of("A", "mine", "B", "site", "OMPI_MCA_btl", "self", "OMPI_MCA_pml", "a=b"));
    assertThat(settings.all(JVM_OPTION)).containsExactly("-Xss1m", "-ea");
  }

  @Test
  void valuesAreNeverInterpolated() {
    assertThat(read("-x", "A=${sys:user.dir}", "-x", "B=\"@b\"").exported())
        .isEqualTo(Map.of("A", "${sys:user.dir}", "B", "\"@b\""));
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    write(USER, "\uFEFF\r\n\tLabel\t=\tYES ; why not\r\nTUNING_DIR = /t # there\r\n--ppn=2");
    assertThat(inForce(read()).stream().map(Setting::text)).containsExactly("2", "/t", "YES");
    assertThat(read().isOn(LABEL)).isTrue();
  }

  @Test
  void anUnknownKeyIsNamedWithItsLine() throws IOException {
    write(USER, "\nprovidr = tcp");
    assertThatThrownBy(this::read).hasMessageContainingAll("line 2", "Did you mean provider?");
  }

  @ParameterizedTest
  @CsvSource({
    "90, PT90S",
    "1.5s, PT1.5S",
    "250ms, PT0.25S",
    "5 M, PT5M",
    "2h, PT2H",
    "1:30, PT90S",
    "1:20:13:05, P1DT20H13M5S"
  })
  void readsTimes(String text, Duration expected) {
    assertThat(read("--timeout", text).get(TIME_LIMIT)).hasValue(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "soon", "", "99999999999999"})
  void refusesOtherTimesAndCounts(String text) {
    assertThatThrownBy(() -> read("--timeout", text))
        .hasMessageStartingWith("--timeout needs a time");
    assertThatThrownBy(() -> read("-n", text)).hasMessageStartingWith("-n needs a whole number");
  }

  @Test
  void aBadValueIsNamedWithItsVariableOrItsFileAndLine() throws IOException {
    write(USER, "\nppn = many");
    assertThatThrownBy(() -> read().get(RANKS_PER_HOST))
        .hasMessageStartingWith("ppn in " + home.resolve(USER) + ", line 2 needs");
    environment.put("I_MPI_PERHOST", "x");
    assertThatThrownBy(() -> read().get(RANKS_PER_HOST))
        .hasMessageStartingWith("I_MPI_PERHOST needs");
    assertThatThrownBy(() -> read("-genv", "I_MPI_PERHOST", "y").get(RANKS_PER_HOST))
        .hasMessageStartingWith("I_MPI_PERHOST from -genv needs");
  }

  @Test
  void aRefusalOfABareValueGainsItsOrigin() {
    Refusal refusal = Refusal.badInput("--map-by ppr:x:socket is wrong.");
    assertThat(read("-npersocket", "x", "-launcher", "ssh").withOrigins(refusal))
        .hasMessage("--map-by ppr:x:socket is wrong.\n--map-by was set by -npersocket.");
    assertThat(read("-map-by", "ppr:x:socket").withOrigins(refusal))
        .hasMessage(refusal.getMessage());
  }

  private static List<Setting> inForce(Settings settings) {
    return LaunchOptions.ALL.stream().map(settings::inForce).flatMap(List::stream).toList();
  }

  private Settings read(String... words) {
    environment.put("HOME", home.toString());
    return Settings.read(typed(words), environment, new Installation(home));
  }

  private static List<Setting> typed(String... words) {
    return CommandParser.parse(new JmpirunCommand(), List.of(words)).jobFlags();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }
}
