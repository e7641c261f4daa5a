package org.jmpirun.e2e.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.support.Command.jmpirun;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One clear message, the designed exit code, and no rank started. */
class BadInputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --provder mlx          | Did you mean --provider?
          --provider mxl         | unknown provider mxl in --provider. Did you mean mlx?
          --api intel            | openmpi or mpj
          -n 0                   | -n needs a whole number of at least 1
          -n 2000000             | limit of 1000000
          -perhost x             | -perhost needs a whole number
          -npersocket x          | --map-by was set by -npersocket
          --debug=high           | --debug
          --timeout soon         | --timeout needs a time
          -n 2 --stdin 2         | a rank from 0 to 1
          --wdir /no/such        | /no/such
          --bindings no.jar      | the path of Open MPI's mpi.jar
          --mpi /no/such         | /no/such
          --tuning-bin no.dat    | no.dat
          """)
  void aBadOptionStartsNoRank(String options, String message) {
    jmpirun(List.of(options.split(" ")), "touch", "started").in(folder).run().refused(2, message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aHostThatNeverAnswersEndsAtTheTimeLimit() throws IOException {
    Path shell = Files.writeString(folder.resolve("stall"), "exec sleep 100");
    jmpirun(
            "--timeout",
            "1s",
            "--connect-timeout",
            "999999999d",
            "--hosts",
            "mute",
            "--ssh-command",
            "sh " + shell,
            "true")
        .run()
        .refused(124, "no answer from mute");
  }

  @Test
  void tooLittleAddressSpace() {
    String limited = "ulimit -v $0; exec \"$@\"";
    jmpirun("-n", 1, "true")
        .under("bash", "-c", limited, 512 << 10)
        .run()
        .refused(125, "ulimit -v allows 512 MiB");
    jmpirun("-n", 1, "true").under("bash", "-c", limited, 768 << 10).run().succeeded();
    Command java = jmpirun("-n", 1, "--dry-run", Project.APP_JAR);
    assertThat(java.under("bash", "-c", limited, 1 << 20).run().err())
        .contains("ulimit -v allows 1024 MiB of address space, and a Java rank may need 4096");
  }

  @Test
  void noProgram() {
    jmpirun("-n", 2).run().refused(2, "name a program");
  }

  @Test
  void aMissingProgram() {
    jmpirun("no-such").run().refused(127, "\"no-such\" not found");
    jmpirun("no.jar").run().refused(127, "no.jar not found");
    jmpirun("-cp", Project.APP_JAR, "Haet").run().refused(127, "main class Haet not found");
  }

  @Test
  void anUnrunnableProgram() throws IOException {
    jmpirun(Files.writeString(folder.resolve("text"), "")).run().refused(126, "chmod +x");
    jmpirun(Files.writeString(folder.resolve("cut.jar"), "PK")).run().refused(126, "as a jar");
    jmpirun(Jars.write(folder.resolve("a.jar"), Map.of(), Map.of()))
        .run()
        .refused(126, "Main-Class");
  }

  @Test
  void aJarBuiltForANewerJava() throws IOException {
    byte[] future = Jars.helloClass();
    future[7] = 44 + 60;
    Path jar =
        Jars.write(
            folder.resolve("a.jar"),
            Map.of("Main-Class", Jars.HELLO),
            Map.of(Jars.HELLO_FILE, future));
    jmpirun(jar).run().refused(126, "built for Java 60", "--java");
  }

  @Test
  void aJvmTooOldForTheBindings() throws IOException {
    Path java =
        Files.writeString(
            folder.resolve("java"), "#!/bin/sh\necho 'java version \"1.8.0_402\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    String[] message = {"is Java 8", "--java", "--bindings"};
    jmpirun("--java", java, Project.APP_JAR).run().refused(126, message);
    jmpirun(java, "-jar", Project.APP_JAR).run().refused(126, message);
    Result script =
        jmpirun("-n", 1, "sh", "-c", "java -version && echo ran")
            .env("PATH", folder + ":/usr/bin:/bin")
            .run();
    assertThat(script.succeeded().lines()).containsExactly("ran");
    assertThat(script.err()).contains(message);
  }

  @Test
  void aSourceThatDoesNotCompile() throws IOException {
    Path source = Files.writeString(folder.resolve("Bad.java"), "class Bad { int x = y; }");
    String log = jmpirun("-n", 2, source).run().refused(2, "Bad.java:1").err();
    assertThat(log).containsOnlyOnce("cannot find symbol");
  }

  @Test
  void aBadConfigurationFile() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("jmpirun")).resolve("jmpirun.conf"), "\nppn = many");
    jmpirun("true")
        .env("XDG_CONFIG_HOME", folder)
        .run()
        .refused(2, "jmpirun.conf, line 2", "\"many\"");
  }
}
