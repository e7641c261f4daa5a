package org.jmpirun.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.compat.ForeignOptions;
import org.jmpirun.launcher.options.CommandWords.Segment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandWordsTest {
  @ParameterizedTest
  @CsvSource({
    "-np 4, --np 4",
    "--n=4, -n 4",
    "-bootstrap=ssh, --bootstrap ssh",
    "-genv A b=c, --genv A=b=c",
    "-genv A=b, --genv A=b",
    "-x A, -x A",
    "-J-Xmx1g, -J -Xmx1g",
    "-mca btl self, --mca btl self",
    "-prepend-rank --, --prepend-rank"
  })
  void respellsOptions(String typed, String expected) {
    assertThat(split(typed + " app -n 3"))
        .containsExactly(new Segment(List.of(expected.split(" ")), List.of("app", "-n", "3")));
  }

  @Test
  void everyOptionThatAnotherLauncherAlsoHasIsKnownAsShared() {
    List<String> foreign = ForeignOptions.names().stream().map(CommandWordsTest::asLong).toList();

    assertThat(Stream.of(Option.values()).flatMap(option -> option.names().stream()))
        .filteredOn(name -> foreign.contains(asLong(name)))
        .isNotEmpty()
        .isSubsetOf(CommandWords.SHARED);
  }

  @Test
  void cutsAtLoneColons() {
    assertThat(split("-n 1 a x:y : -n 7 b"))
        .containsExactly(
            new Segment(List.of("-n", "1"), List.of("a", "x:y")),
            new Segment(List.of("-n", "7"), List.of("b")));
  }

  @Test
  void givesTheSettingsUnlessHelpIsAskedFor() {
    assertThat(split("-l --mca a b -x -h --dry-run=no").getFirst().settings().orElseThrow())
        .map(setting -> setting.source() + " " + setting.value())
        .containsExactly("--label true", "--mca a=b", "-x -h", "--dry-run no");
    assertThat(split("-n 2 -help").getFirst().settings()).isEmpty();
  }

  @Test
  void suggestsTheNearestOption() {
    assertThatThrownBy(() -> split("-provder mlx app")).hasMessageContaining("mean --provider?");
  }

  @Test
  void namesAMissingValue() {
    assertThatThrownBy(() -> split("--mca btl")).hasMessageContaining("--mca KEY VALUE");
  }

  @Property
  void programArgumentsAreUntouched(@ForAll("words") List<String> arguments) {
    List<String> program = new ArrayList<>(List.of("app"));
    arguments.stream().filter(word -> !word.equals(":")).forEach(program::add);
    List<String> line = new ArrayList<>(List.of("-n", "2"));
    line.addAll(program);
    assertThat(CommandWords.split(line, _ -> {}))
        .containsExactly(new Segment(List.of("-n", "2"), program));
  }

  @Property(tries = 1000)
  void anyLineIsSplitOrRefusedAsBadInput(@ForAll("words") List<String> line) {
    try {
      assertThat(CommandWords.split(line, _ -> {})).map(Segment::settings).isNotEmpty();
    } catch (Refusal refusal) {
      assertThat(refusal.exitCode()).isEqualTo(2);
    }
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.oneOf(
            Arbitraries.of(Option.class).map(Option::flag),
            Arbitraries.of(":", "-", "--", "", "=", "-=", "-genv", "--help", "@file", "A=b"),
            Arbitraries.strings().ofMaxLength(6))
        .list()
        .ofMaxSize(8);
  }

  private static List<Segment> split(String line) {
    return CommandWords.split(List.of(line.split(" ")), _ -> {});
  }

  private static String asLong(String name) {
    return name.startsWith("--") ? name : "-" + name;
  }
}
