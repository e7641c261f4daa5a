package org.jmpirun.launcher.job.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabellerTest {
  private static final RankMap MAP =
      new RankMap(List.of("a", "b"), List.of(new RankMap.Block(0, 2, 6)));

  private final RankLocations locations = new RankLocations(MAP);

  @Property
  void eachLineGetsOneLabelHoweverItIsCut(
      @ForAll List<@Chars({'x', '\n'}) @StringLength(min = 1, max = 6) String> pieces) {
    Labeller labeller = new Labeller("[%r] ", locations);
    StringBuilder labelled = new StringBuilder();
    pieces.forEach(piece -> labelled.append(apply(labeller, new RankId(0, 3), piece)));
    assertThat(labelled.toString().lines())
        .containsExactlyElementsOf(String.join("", pieces).lines().map("[3] "::concat).toList());
  }

  @Test
  void anotherRanksLineDoesNotContinueAnUnfinishedOne() {
    Labeller labeller = new Labeller("%r:", locations);
    assertThat(
            apply(labeller, new RankId(0, 0), "Name? ")
                + apply(labeller, new RankId(0, 1), "up\n")
                + apply(labeller, new RankId(0, 0), "Ada\n"))
        .isEqualTo("0:Name? \n1:up\n0:Ada\n");
  }

  @ParameterizedTest
  @CsvSource({
    "0, %r %R %h %p %s %g %G, 7 07 b 1 stdout 0 1",
    "0, %%r %q 5%, %r %q 5%",
    "1, %r %R, 1:7 1:07",
    "1, %G.%r, 2.7"
  })
  void patternsName(int world, String pattern, String label) {
    locations.add(1, MAP);
    assertThat(apply(new Labeller(pattern, locations), new RankId(world, 7), "!"))
        .isEqualTo(label + "!");
  }

  private static String apply(Labeller labeller, RankId rank, String text) {
    AgentEvent.Output output =
        new AgentEvent.Output(rank, AgentEvent.Stream.STDOUT, text.getBytes(UTF_8));
    return new String(labeller.apply(output), UTF_8);
  }
}
