package org.jmpirun.launcher.job.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jmpirun.launcher.job.model.RankLocations;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.stacks.ThreadStack;
import org.junit.jupiter.api.Test;

class StackReportTest {
  private final RankLocations locations =
      new RankLocations(new RankMap(List.of("a", "b"), List.of(new RankMap.Block(0, 2, 500))));

  @Test
  void ranksAreGroupedWhereAllTheirThreadsAreAlike() {
    ThreadStack main = thread("main", "Comm.allReduce", "Solver.step");
    List<RankStack> stacks =
        List.of(
            stack(500, main),
            stack(1, main, thread("list\033ener", "Comm.recv")),
            stack(0, main),
            RankStack.none(new RankId(0, 2), "gdb already traces it"),
            new RankStack(new RankId(0, 3), List.of(thread("", "MPI_Recv")), "needs py-spy"));
    assertThat(StackReport.of(stacks, locations))
        .isEqualTo(
            """
            ranks 0,500 in Comm.allReduce from Solver.step; \
            rank 1 in Comm.allReduce from Solver.step, thread "list?ener" in Comm.recv; \
            no stack for rank 2 (gdb already traces it); rank 3 in MPI_Recv
              ranks 0,500 on a, b, thread "main":
                Comm.allReduce(file:1)
                Solver.step(file:1)
              rank 1 on a, thread "main":
                Comm.allReduce(file:1)
                Solver.step(file:1)
              rank 1 on a, thread "list?ener":
                Comm.recv(file:1)
              rank 3 on a:
                MPI_Recv(file:1)
                (needs py-spy)\
            """);
  }

  @Test
  void ofManyPlacesTheRarestAndTheCommonestAreShown() {
    List<RankStack> stacks =
        IntStream.range(0, 1000)
            .mapToObj(
                rank ->
                    stack(rank, thread("", "part" + (rank == 999 ? 999 : Math.min(rank / 2, 50)))))
            .toList();
    assertThat(StackReport.of(stacks, locations))
        .contains("rank 999 in part999", "ranks 100-998 in part50", "32 more places")
        .hasLineCount(41);
  }

  private static ThreadStack thread(String name, String... functions) {
    return new ThreadStack(
        name, Stream.of(functions).map(f -> new ThreadStack.Frame(f, f + "(file:1)")).toList());
  }

  private static RankStack stack(int rank, ThreadStack... threads) {
    return new RankStack(new RankId(0, rank), List.of(threads), "");
  }
}
