package org.jmpirun.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.jmpirun.base.ShellWords;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An ordinary user's jobs inside a real Grid Engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GridEngineTest {
  private final GridEngineCluster gridEngine = new GridEngineCluster();

  @AfterEach
  void nothingIsLeft() {
    gridEngine.cluster().assertNothingLeft();
  }

  @AfterAll
  void stopGridEngine() throws IOException {
    gridEngine.close();
  }

  @Test
  void anMpiJobSpansTwoHostsThroughQrshAndEachKeepsItsOwnVariables() {
    String example = ShellWords.join(Example.WORDS.stream().map(Object::toString).toList());
    Result result =
        job(
            "tight 4",
            """
            export CUDA_VISIBLE_DEVICES=3 KEPT=yes
            jmpirun --debug 10 %s
            jmpirun --ppn 1 sh -c 'echo $JMPIRUN_RANK gpus=$CUDA_VISIBLE_DEVICES $KEPT \\
              $(echo $SGE_JOB_SPOOL_DIR | grep -c execd/$(hostname)/) ${SSH_CLIENT:-no ssh}'
            """
                .formatted(example));

    Example.assertSameAnswerAsOnOneHost(result, 4);
    assertThat(result.out()).containsPattern("bootstrap: sge \\(\\S*qrsh -inherit\\)");
    assertThat(result.lines()).contains("0 gpus=3 yes 1 no ssh", "1 gpus= yes 1 no ssh");
  }

  /** A remote shell might act on escapes such as these. */
  @Test
  @WholeRunOnly
  void qrshPassesAnyBytesInBothDirections() {
    String commands =
        """
        printf '\\n~.\\n\\r~.\\3\\4' | cat - /bin/bash >bytes
        jmpirun --ppn 1 --stdin 1 cat <bytes | cmp - bytes && echo same
        """;
    assertThat(job("tight 4", commands).succeeded().lines()).containsExactly("same");
  }

  @Test
  @WholeRunOnly
  void aParallelEnvironmentThatForbidsQrshUsesSsh() {
    assertThat(job("loose 2", "jmpirun hostname").succeeded().lines())
        .containsExactlyInAnyOrder("a", "b");
  }

  /** Runs the commands as a job that has jmpirun, and gives their exit code and output. */
  private Result job(String slots, String commands) {
    String script =
        """
        trap 'echo $? >ended' EXIT
        set -e
        jmpirun() { '%s' --connect-timeout 60s "$@"; }
        %s
        """
            .formatted(Project.bin("jmpirun"), commands);
    String submit =
        "rm -f out ended; qsub -cwd -j y -o out -v JAVA_HOME \"$@\" >&2 || exit;"
            + " until [ -s ended ]; do sleep 0.1; done; cat out; exit $(cat ended)";
    return gridEngine
        .command("head", "alice", "sh", "-c", submit, "sh", "-pe", List.of(slots.split(" ", -1)))
        .stdin(script)
        .run();
  }
}
