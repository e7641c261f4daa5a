package org.jmpirun.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jmpirun.base.Ranges;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.CommandLines;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.ProcessOptions;
import org.jmpirun.launcher.plan.RankPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessRequestsTest {
  @Test
  void aToolFileAsPeopleSaveItGivesEachRankItsFirstTool(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("tools"),
            "\uFEFF# tools\r\n\r\nperf -e a:b\t:0, 2-3 # why\r\ngdb:ALL=exclusive");
    ProcessOptions process =
        ProcessRequests.process(
            CommandLines.jmpirun("--exec-agent nice -gtoolfile " + file).flags(), List.of());

    assertThat(process.wrapperOf(3, List.of())).containsExactly("nice", "perf", "-e", "a:b");
    assertThat(process.wrapperOf(1, List.of())).containsExactly("nice", "gdb");
  }

  @Test
  void aNodeWideToolCoversItsRanksNeighbours() {
    ProcessOptions process =
        ProcessRequests.process(CommandLines.jmpirun("-gtool t:1=node-wide").flags(), List.of());
    RankPlan listed = new RankPlan(1, 0, List.of(), "", Map.of());

    assertThat(process.wrapperOf(0, List.of(listed))).containsExactly("t");
    assertThat(process.wrapperOf(2, List.of())).isEmpty();
  }

  @Property(seed = "1", tries = 100)
  void aListOfRanksHoldsJustThose(
      @ForAll @Size(min = 1, max = 12) Set<@IntRange(max = 20) Integer> ranks) {
    RankSet set = RankSet.parse(Ranges.format(ranks)).orElseThrow();

    assertThat(IntStream.range(0, 22).filter(set::includes).boxed())
        .containsExactlyInAnyOrderElementsOf(ranks);
    assertThat(set.isSingle()).isEqualTo(ranks.size() == 1);
  }

  @ParameterizedTest
  @CsvSource({
    "-gtool gdb, a colon and its ranks",
    "-gtool :0, a colon and its ranks",
    "-gtool gdb:3-1, a colon and its ranks",
    "-gtool gdb:0=attach, Drop =attach",
    "-gtool gdb:0@, a colon and its ranks",
    "-membind bind, bind:NODES",
    "-usize 0, system or infinite",
    "--default-slots shelves, a number",
    "--preload-files /absent, cannot read /absent",
    "'--preload-files /proc/self/stat,/proc/stat', to one name"
  })
  void badValuesNameTheirCure(String flags, String message) {
    Settings settings = CommandLines.jmpirun(flags).flags();
    assertThatThrownBy(
            () -> {
              ProcessRequests.process(settings, List.of());
              ProcessRequests.workingFiles(settings);
              SlotOptions.request(settings);
            })
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }
}
