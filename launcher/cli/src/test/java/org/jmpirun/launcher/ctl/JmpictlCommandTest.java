package org.jmpirun.launcher.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.command.Arguments;
import org.jmpirun.launcher.command.CommandParser;
import org.jmpirun.launcher.control.JobStatus;
import org.jmpirun.launcher.control.JobStatus.RankStatus;
import org.jmpirun.launcher.control.JobSummary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JmpictlCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stat              | unknown command "stat". The commands are list, status
          list 12           | unexpected "12". The form is: jmpictl list [--json]
          stop 12 13        | unexpected "13"
          signal            | name a signal
          signal 12 USR3    | "USR3" is no signal
          signal 4711       | "4711" is no signal
          stacks --watch    | unknown option --watch
          stop no-such-job  | you have no job "no-such-job"
          """)
  void aMistakeIsNamed(String line, String message) {
    assertThatThrownBy(
            () -> {
              Arguments parsed =
                  CommandParser.parse(new JmpictlCommand(), List.of(line.split(" ")));
              parsed.command().run(parsed);
            })
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void theStatusHasNoColumnsForMpiWithoutTheRecorder() {
    List<RankStatus> ranks =
        List.of(
            new RankStatus(0, 0, "a", 71, "running", null, 12.34, 3L << 20, null, null),
            new RankStatus(0, 1, "node2", 72, "exited", 3, null, null, null, null));
    assertThat(JobTables.of(new JobStatus("j", 0, ranks)))
        .isEqualTo(
            """
            RANK  HOST   PID  STATE     CPU     MEMORY
            0     a      71   running   12.3 s  3 MiB
            1:0   node2  72   exited 3  -       -\
            """);
  }

  @Test
  void aCommandCannotSteerTheTerminal() {
    assertThat(JobTables.of(List.of(new JobSummary("j", 1, 2, "a\u001b[2J\nb"))))
        .endsWith("a?[2J?b");
  }
}
