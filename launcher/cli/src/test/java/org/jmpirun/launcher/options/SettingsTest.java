package org.jmpirun.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Installation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class SettingsTest {
  private static final String SITE = "etc/jmpirun.conf";
  private static final String USER = ".config/jmpirun/jmpirun.conf";

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void flagBeatsVariableBeatsUserBeatsSite() throws IOException {
    write(SITE, "provider = tcp");
    assertThat(read().text(Option.PROVIDER)).hasValue("tcp");
    write(USER, "# mine\nprovider = verbs");
    assertThat(read().get(Option.PROVIDER))
        .hasValue(
            new Setting(
                Option.PROVIDER, "verbs", "provider in " + home.resolve(USER) + ", line 2"));
    environment.put("FI_PROVIDER", "psm3");
    assertThat(read().text(Option.PROVIDER)).hasValue("psm3");
    environment.put("I_MPI_OFI_PROVIDER", "psm2");
    assertThat(read().text(Option.PROVIDER)).hasValue("psm2");
    assertThat(read("--provider", "tcp", "--provider", "mlx").text(Option.PROVIDER))
        .hasValue("mlx");
  }

  @Test
  void aFlagOverridesItsRivalsFromWeakerSources() {
    environment.put("I_MPI_TUNING_BIN", "a.dat");
    assertThat(read().text(Option.TUNING_FILE)).hasValue("a.dat");
    assertThat(read("--no-tuning").text(Option.TUNING_FILE)).isEmpty();
  }

  @Test
  void exportedVariablesSteerTheOptions() {
    assertThat(read("-x", "I_MPI_PERHOST=3").count(Option.RANKS_PER_HOST)).hasValue(3);
  }

  @Test
  void theEnvironmentBeatsAFilesVariables() throws IOException {
    write(SITE, "mca = btl self\nexport = A=site\nexport = B=site\njvm-option = -Xss1m");
    environment.put("A", "mine");
    Settings settings = read("-J", "-ea", "--mca", "pml", "a=b");
    assertThat(settings.exported())
        .isEqualTo(Map.of("A", "mine", "B", "site", "OMPI_MCA_btl", "self", "OMPI_MCA_pml", "a=b"));
    assertThat(settings.texts(Option.JVM_OPTION)).containsExactly("-Xss1m", "-ea");
  }

  @Test
  void valuesAreNeverInterpolated() {
    assertThat(read("-x", "A=${sys:user.dir}", "-x", "B=\"@b\"").exported())
        .isEqualTo(Map.of("A", "${sys:user.dir}", "B", "\"@b\""));
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    write(USER, "\uFEFF\r\n\tLabel\t=\tYES ; why not\r\nTUNING_DIR = /t # there\r\n--ppn=2");
    assertThat(read().inForce().stream().map(Setting::value)).containsExactly("2", "/t", "YES");
    assertThat(read().isOn(Option.LABEL)).isTrue();
  }

  @Test
  void anUnknownKeyIsNamedWithItsLine() throws IOException {
    write(USER, "\nprovidr = tcp");
    assertThatThrownBy(this::read).hasMessageContainingAll("line 2", "Did you mean provider?");
  }

  @ParameterizedTest
  @CsvSource({"90, PT90S", "1.5s, PT1.5S", "250ms, PT0.25S", "5 M, PT5M", "2h, PT2H"})
  void readsTimes(String text, Duration expected) {
    assertThat(read("--timeout", text).duration(Option.TIME_LIMIT)).hasValue(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "soon", "", "99999999999999"})
  void refusesOtherTimesAndCounts(String text) {
    Settings settings = read("--timeout", text, "-n", text);
    assertThatThrownBy(() -> settings.duration(Option.TIME_LIMIT))
        .hasMessageStartingWith("--timeout needs a time");
    assertThatThrownBy(() -> settings.count(Option.RANKS))
        .hasMessageStartingWith("-n needs a whole number");
  }

  @Test
  void typedOptionsCanBeWrittenAsWordsAgain() {
    List<Setting> typed = typed("-n", "2", "--mca", "a", "b=c", "-l", "-J", "-ea");
    assertThat(typed(LaunchOptions.words(typed).toArray(String[]::new)))
        .hasSize(4)
        .isEqualTo(typed);
  }

  private Settings read(String... words) {
    environment.put("HOME", home.toString());
    return Settings.read(typed(words), environment, new Installation(home));
  }

  private static List<Setting> typed(String... words) {
    CommandSpec spec = CommandSpec.create();
    LaunchOptions.addTo(spec, EnumSet.allOf(Option.Group.class));
    return LaunchOptions.typed(new CommandLine(spec).parseArgs(words));
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(home.resolve(file).getParent());
    Files.writeString(home.resolve(file), text);
  }
}
