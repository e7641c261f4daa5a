package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputBufferingTest {
  @TempDir Path folder;

  @BeforeEach
  void writePrograms() throws IOException {
    write("solver", "\177ELF");
    write("sort", "\177ELF");
    write("python3", "\177ELF");
    write("solver.py", "#!/usr/bin/env python3\nprint(1)\n");
    write("wrapper", "#!/bin/bash\n# Sets up; runs.\nexport A=1\nulimit -c 0\nexec \"$@\"\n");
    write("circle", "#!/bin/sh\n./circle\n");
  }

  /** In these commands an underscore is a blank within a word. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls -l",
        "/opt/jdk/bin/java Main",
        "taskset -c 0,1 env A=b timeout 5s java Main",
        "./wrapper cat big",
        "sh wrapper java Main",
        "sh -c yes_|_head_-c_9_2>&1;_echo_done",
        "bash -c for_i_in_1_2;_do_A=1_cat_$i;_done"
      })
  void programsThatFlushGetAPipe(String command) {
    assertThat(mayHoldLinesBack(command, false)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "./solver",
        "./sort",
        "env A=1 ./solver",
        "./wrapper ./solver",
        "./circle",
        "sh",
        "sh -c ./solver_|_cat",
        "sh -c cat_in_&&_./solver",
        "sh -c echo_a\n./solver",
        "sh -c $PROGRAM",
        "sh -c eval_cat",
        "sh -c cat()_{_./solver;_};_cat",
        "sh -c sh_-c_'exec_./solver'",
        "sh -c exec_\"$@\" cat ./solver",
        "sh -c cat\uDCFF"
      })
  void allOthersGetATerminal(String command) {
    assertThat(mayHoldLinesBack(command, false)).isTrue();
  }

  @Test
  void mpichFlushesForCButNotForPython() {
    assertThat(mayHoldLinesBack("nice ./solver", true)).isFalse();
    assertThat(mayHoldLinesBack("nice ./python3 solver.py", true)).isTrue();
    assertThat(mayHoldLinesBack("./solver.py", true)).isTrue();
  }

  private boolean mayHoldLinesBack(String command, boolean mpiFlushes) {
    List<String> words =
        List.of(command.split(" ")).stream().map(w -> w.replace('_', ' ')).toList();
    RankCommand rank =
        new RankCommand(
            new RankId(0, 0), words.getFirst(), words, folder.toString(), Map.of(), List.of());
    return OutputBuffering.mayHoldLinesBack(rank, mpiFlushes);
  }

  private void write(String name, String text) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve(name), text),
        PosixFilePermissions.fromString("rwx------"));
  }
}
