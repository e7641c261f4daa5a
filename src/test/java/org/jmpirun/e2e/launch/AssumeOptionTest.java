package org.jmpirun.e2e.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's promise reaches the tuning of every command. */
class AssumeOptionTest {
  @TempDir Path folder;
  private Path rules;

  @BeforeEach
  void writeARuleThatNeedsCommutativeOperations() throws IOException {
    rules =
        Files.writeString(
            folder.resolve("ring.dat"),
            "format = 1\nassume_commutative = true\n[allreduce]\nrule = * * ring\n");
  }

  @Test
  void jmpirunAppliesTheRuleOnlyUnderThePromise() {
    List<Object> job =
        List.of("-n", 2, "--tuning-bin", rules, "printenv", "JMPIRUN_ASSUME_COMMUTATIVE");

    assertThat(Command.jmpirun(job).run().exited(1).out()).isEmpty();
    assertThat(Command.jmpirun("--assume", "commutative", job).run().succeeded().out())
        .contains(rules.toString());
  }

  @Test
  void checkShowsWhatIsLeftOutWithoutIt() {
    List<Object> check = List.of(Project.bin("jmpitune"), "check", rules);

    assertThat(Command.of(check).run().succeeded().out())
        .contains("leaves out", "--assume commutative");
    assertThat(Command.of(check, "--assume", "commutative").run().succeeded().out())
        .contains("applies")
        .doesNotContain("leaves out");
  }

  @Test
  void jmpituneHandsItToItsJobs() {
    String program = "test -z \"$JMPIRUN_ASSUME_COMMUTATIVE\" || touch promised";

    Command.of(
            Project.bin("jmpitune"),
            "-n",
            2,
            "--assume-commutative",
            "--budget",
            "1s",
            rules,
            "--program",
            "sh",
            "-c",
            program)
        .env("XDG_CONFIG_HOME", folder)
        .in(folder)
        .run()
        .succeeded();

    assertThat(folder.resolve("promised")).exists();
  }
}
