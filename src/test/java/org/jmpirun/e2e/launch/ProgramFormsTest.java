package org.jmpirun.e2e.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.e2e.launch.Jars.HELLO;
import static org.jmpirun.e2e.support.Command.jmpirun;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.MpiLibrary;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every way to name a program gives one world. */
class ProgramFormsTest {
  private static final String SOURCE =
      """
      import mpi.*;
      public class Sum {
        public static void main(String[] args) throws MPIException {
          MPI.Init(args);
          if (MPI.COMM_WORLD.getRank() == 0) System.out.println(MPI.COMM_WORLD.getSize() + args[0]);
          MPI.Finalize();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void latin1NamesServeAsHomeProgramAndFiles() {
    String script =
        """
        name=$'gr\\xfcn' && mkdir $name && cd $name && ln -s /bin/sh $name && echo localhost >$name.hosts
        echo "-n 1 $name -c 'test -L $name && echo same bytes'" >apps
        HOME=$PWD TMPDIR=$PWD PATH=$PWD:$PATH $0 --hostfile $PWD/$name.hosts --output-dir out --app apps
        cat out/rank.0.out; cd .. && rm -r $name
        """;

    assertThat(
            Command.of("bash", "-c", script, Project.bin("jmpirun"))
                .in(folder)
                .run()
                .succeeded()
                .lines())
        .containsExactly("same bytes");
  }

  @Test
  void aNativeProgramRunsFromALatin1Folder() {
    String script =
        "mkdir $'gr\\xfc+n' && cd gr* && cp $1 one && touch here && $0 -n 1 ls -1 && $0 -n 1 ./one && $0 --dry-run ./one | grep -om1 'MPICH 4'; s=$?; cd .. && rm -r gr* && exit $s";
    Result result =
        Command.of(
                "bash",
                "-c",
                script,
                Project.HOME.resolve("bin/jmpirun"),
                MpiLibrary.MPICH_4.compile("one"))
            .in(folder)
            .run();
    assertThat(result.succeeded().out()).isEqualTo("here\none\nrank 0 of 1\nMPICH 4\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void javaRanksFitAnAddressSpaceOfFourGibibytes() {
    Result result =
        Command.of(
                "bash",
                "-c",
                "ulimit -v 4194304; exec $0 -n 2 $1 16 10",
                Project.HOME.resolve("bin/jmpirun"),
                Project.APP_JAR)
            .in(folder)
            .run();
    assertThat(result.succeeded().out()).contains("on 2 ranks");
  }

  @Test
  void theExamplesAnswerDoesNotDependOnTheRanks() {
    List<String> alone = jmpirun("-n", 1, Project.APP_JAR, 6, 40).run().succeeded().lines();
    List<String> many = jmpirun("-n", 7, Project.APP_JAR, 6, 40).run().succeeded().lines();
    assertThat(many.getFirst()).endsWith("on 7 ranks");
    // By symmetry, a plate with one hot edge out of four settles at a quarter of 100 degrees.
    assertThat(many.getLast()).isEqualTo(alone.getLast()).contains("mean temperature 24.");
  }

  @Test
  void aJarBringsItsManifestsClassPath() throws IOException {
    Jars.hello(folder.resolve("my lib/hello.jar"));
    Map<String, String> manifest = Map.of("Main-Class", HELLO, "Class-Path", "my%20lib/hello.jar");
    Jars.write(folder.resolve("a.jar"), manifest, Map.of());
    Command job = jmpirun("-n", 2, "-J-Dmood=fine", "a.jar", "-n", "", "a b").in(folder);
    assertThat(job.run().succeeded().out()).isEqualTo("2 ranks [-n, , a b] fine\n");
  }

  @Test
  void javaAsTheProgramGetsTheBindings() throws IOException {
    Path jar = Jars.hello(folder.resolve("hello.jar"));
    assertSaysHello(jmpirun("-n", 2, "java", "-Dmood=fine", "-cp", "x.jar:" + jar, HELLO, "-cp"));
    assertSaysHello(
        jmpirun("-n", 2, "taskset", "-c", 0, "java", "-Dmood=fine", "-jar", jar, "-cp"));
    assertSaysHello(jmpirun("-n", 2, "java", "-Dmood=fine", HELLO, "-cp").env("CLASSPATH", jar));
    assertSaysHello(jmpirun("-n", 2, "java", "-Dmood=fine", HELLO, "-cp").in(Project.TEST_CLASSES));
  }

  @Test
  void theUsersLibraryPathIsKept() {
    Result result =
        jmpirun(
                "-n",
                1,
                "java",
                "-Djava.library.path=/opt/x",
                "-XshowSettings:properties",
                "-version")
            .run();
    assertThat(result.succeeded().err()).contains("java.library.path = /opt/x\n");
  }

  @Test
  void aJvmBehindAScriptGetsTheBindings() throws IOException {
    Path jar = Jars.hello(folder.resolve("hello.jar"));
    Path script = Files.writeString(folder.resolve("run"), "#!/bin/sh\nexec java -jar \"$@\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    assertSaysHello(jmpirun("-n", 2, "--java", Project.JAVA, "-J-Dmood=fine", script, jar, "-cp"));
  }

  @Test
  void aSourceFileIsCompiledOnTheHead() throws IOException {
    Files.writeString(folder.resolve("Sum.java"), "\uFEFF" + SOURCE.replace("\n", "\r\n"));
    assertThat(jmpirun("-n", 2, "Sum.java", "!").in(folder).run().succeeded().out())
        .isEqualTo("2!\n");
    assertThat(folder).isDirectoryNotContaining("glob:**.class");
  }

  @Test
  void theScriptsWorkThroughLinksFromAFolderWithBlanks() throws IOException {
    Path home = Files.createDirectory(folder.resolve("my tools"));
    for (String part : List.of("bin", "libexec", "lib", "etc")) {
      Command.of("cp", "-r", Project.HOME.resolve(part), home).run().succeeded();
    }
    Path javac = Files.createSymbolicLink(folder.resolve("compile"), home.resolve("bin/jmpijavac"));
    Path run = Files.createSymbolicLink(folder.resolve("run"), home.resolve("bin/jmpirun"));
    Files.writeString(folder.resolve("Sum.java"), SOURCE);
    Command.of(javac, "-cp", "none", "-d", "out", "Sum.java").in(folder).run().succeeded();
    Result result =
        Command.of(run, "-n", 2, "-cp", "out", "Sum", "?")
            .env("JMPIRUN_AOT", "off")
            .in(folder)
            .run();
    assertThat(result.succeeded().out()).isEqualTo("2?\n");
  }

  @Test
  void aProgramBuiltWithMpiccJoinsAJavaOne() throws IOException {
    Path mpicc = MpiLibrary.OPEN_MPI_4.launcher().resolveSibling("mpicc.openmpi");
    assumeTrue(Files.exists(mpicc));
    Path program = folder.resolve("one");
    Command.of(mpicc, "-o", program, Project.resource("c/one.c")).run().succeeded();
    Result result = jmpirun("-n", 1, Project.program(Hello.class), ":", "-n", 2, program).run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("3 ranks [] null", "rank 1 of 3", "rank 2 of 3");
  }

  @Test
  void optionsAfterAColonAreForThatProgram() {
    List<String> show = List.of("sh", "-c", "echo $JMPIRUN_RANK $A $B $C $PWD");
    Result result =
        jmpirun(
                "-x",
                "A=all",
                "-x",
                "B=all",
                "-env",
                "C",
                "first",
                "-n",
                1,
                show,
                ":",
                "-n",
                1,
                "-x",
                "B=second",
                "-wdir",
                "/usr",
                show)
            .in(Path.of("/etc"))
            .run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0 all all first /etc", "1 all second /usr");
  }

  @Test
  void theFirstProgramsFolderIsNotTheOthers() {
    Result result =
        jmpirun("-wdir", "/usr", "-n", 1, "pwd", ":", "-n", 1, "pwd").in(Path.of("/etc")).run();
    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("/usr", "/etc");
  }

  @Test
  void eachProgramMayNameItsHosts() throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), "b\nc\n");
    Command job =
        jmpirun(
            "--bootstrap",
            "local",
            "--provider",
            "native",
            "--label-format",
            "%r%h",
            "-n",
            1,
            "-H",
            "a",
            "printenv",
            "B",
            ":",
            "-n",
            2,
            "-f",
            file,
            "-genv",
            "B",
            "!",
            "printenv",
            "B");
    assertThat(job.run().succeeded().lines()).containsExactlyInAnyOrder("0a!", "1b!", "2c!");
  }

  @Test
  void theLauncherFitsInALimitedAddressSpace() {
    Command job = jmpirun("-n", 1, "echo", "ran").under("prlimit", "--as=4000000000");
    assertThat(job.env("I_MPI_JOB_TIMEOUT", 0).run().succeeded().out()).isEqualTo("ran\n");
  }

  @Test
  void anotherApiInPackageMpiIsNamed() throws IOException {
    Path rival =
        Jars.write(folder.resolve("intel.jar"), Map.of(), Map.of("mpi/PTP.class", new byte[8]));
    Path bundled =
        Jars.write(folder.resolve("old.jar"), Map.of(), Map.of("mpi/MPI.class", new byte[8]));
    Result result =
        jmpirun("-n", 1, "-cp", rival + ":" + bundled + ":" + Project.TEST_CLASSES, HELLO).run();
    assertThat(result.succeeded().err())
        .contains("intel.jar holds Intel MPI's Java API")
        .doesNotContain("old.jar");
    assertThat(result.out()).startsWith("1 ranks");
  }

  @Test
  void theUsersJvmVariablesReachTheRanksAndNotTheLauncher() {
    Result result =
        jmpirun("-n", 1, "printenv", "JAVA_TOOL_OPTIONS", "LC_ALL")
            .env("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")
            .env("LC_ALL", "POSIX")
            .run();
    assertThat(result.succeeded().lines()).containsExactly("-XX:+NoSuchOption", "POSIX");
  }

  private static void assertSaysHello(Command job) {
    assertThat(job.run().succeeded().out()).isEqualTo("2 ranks [-cp] fine\n");
  }
}
