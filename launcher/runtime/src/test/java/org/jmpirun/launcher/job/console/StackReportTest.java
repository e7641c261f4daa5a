package org.jmpirun.launcher.job.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.protocol.AgentEvent.RankStack;
import org.junit.jupiter.api.Test;

class StackReportTest {
  private static final String STEP = "app.Solver.step(Solver.java:40)";

  private final RankLocations locations =
      new RankLocations(new RankMap(List.of("a", "b"), List.of(new RankMap.Block(0, 2, 500))));

  @Test
  void ranksInTheSameCallAreGroupedWhateverItsInsidesDo() {
    List<RankStack> stacks =
        List.of(
            stack(500, "mpi.ffi.Calls.spin(Calls.java:2)", "mpi.Comm.allReduce(Comm.java:7)", STEP),
            stack(1, "java.lang.Thread.sleep(java.base@25/Thread.java:5)", STEP),
            stack(0, "mpi.Comm.allReduce(Comm.java:7)", STEP));
    assertThat(StackReport.of(stacks, locations))
        .isEqualTo(
            """
            ranks 0,500 in Comm.allReduce from Solver.step; rank 1 in Thread.sleep from Solver.step
              ranks 0,500 on a, b:
                mpi.Comm.allReduce(Comm.java:7)
                app.Solver.step(Solver.java:40)
              rank 1 on a:
                java.lang.Thread.sleep(java.base@25/Thread.java:5)
                app.Solver.step(Solver.java:40)\
            """);
  }

  @Test
  void ofManyPlacesTheRarestAndTheCommonestAreShown() {
    List<RankStack> stacks =
        IntStream.range(0, 1000)
            .mapToObj(
                rank ->
                    stack(
                        rank,
                        "app.Work.part"
                            + (rank == 999 ? 999 : Math.min(rank / 2, 50))
                            + "(Work.java:1)"))
            .toList();
    assertThat(StackReport.of(stacks, locations))
        .contains("rank 999 in Work.part999", "ranks 100-998 in Work.part50", "32 more places")
        .hasLineCount(41);
  }

  private static RankStack stack(int rank, String... frames) {
    return new RankStack(new RankId(0, rank), List.of(frames), "");
  }
}
