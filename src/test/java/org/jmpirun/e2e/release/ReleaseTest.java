package org.jmpirun.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jmpirun.base.Installation;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.jmpirun.e2e.support.Sample;
import org.jmpirun.e2e.support.WholeRunOnly;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the package. A whole run builds it from a fresh copy of the project, and deletes that. */
class ReleaseTest {
  private static final String NAME = "jmpirun-" + Installation.version();
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(10);
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  @TempDir static Path folder;
  private static Path installed;
  private static Result quickstart;

  /** Prints the java command that jmpirun hands it, since it has the name of a wrapper. */
  private static Path showJava;

  @BeforeAll
  static void buildAndUnpack() throws IOException {
    if (Sample.WHOLE) {
      buildFreshCopy();
    } else {
      Command.of(Project.HOME.resolve("libexec/package"), folder, "--with-runtime")
          .within(BUILD_LIMIT)
          .run()
          .succeeded();
      Command.of("tar", "-C", folder, "-xf", folder.resolve(NAME + ".tar.gz")).run().succeeded();
    }
    installed = folder.resolve(NAME);
    showJava = Files.createSymbolicLink(folder.resolve("nice"), Path.of("/bin/echo"));
    Command.of("chmod", "-R", "a-w,a+rX", installed).run().succeeded();
    Command.of("chmod", "a+rwx", folder).run().succeeded();
  }

  private static void buildFreshCopy() throws IOException {
    Path checkout = Files.createDirectory(folder.resolve("my checkout"));
    String copy =
        "tar -C \"$0\" -c --exclude={target,./lib,./.git,'*.jar','*.tar.gz'} . | tar -C \"$1\" -x";
    Command.of("bash", "-c", copy, Project.HOME, checkout).run().succeeded();
    Path link =
        Files.createSymbolicLink(folder.resolve("start"), checkout.resolve("bin/quickstart"));
    quickstart = Command.of(link, "--with-runtime").within(BUILD_LIMIT).run().succeeded();
    Command.of("tar", "-C", folder, "-xf", checkout.resolve(NAME + ".tar.gz")).run().succeeded();
    Command.of("rm", "-r", checkout, link).run().succeeded();
  }

  @AfterAll
  static void allowRemoval() {
    Command.of("chmod", "-R", "u+w", folder).run();
  }

  @Test
  @WholeRunOnly
  void quickstartEndsWithTheReportAndTheResult() {
    assertThat(quickstart.out()).contains("MPI startup(): libfabric provider: mlx", "on 8 ranks");
    assertThat(quickstart.lines().getLast()).startsWith("Result after 500 steps");
  }

  @Test
  void anOrdinaryUserRunsTheHeadlineCommandAProfileAndJmpictl() {
    Command job = asUser(installed.resolve("bin/jmpirun"), "-n", 8, "--provider", "mlx", "app.jar");
    Result first =
        job.env("JMPIRUN_AOT", "off").in(installed.resolve("examples")).run().succeeded();
    assertThat(first.lines().getLast()).startsWith("Result after 500 steps");

    Path app = installed.resolve("examples/app.jar");
    Command profiled = asUser(installed.resolve("bin/jmpirun"), "-n", 1, "--profile", app);
    assertThat(profiled.env("JMPIRUN_AOT", "off").run().succeeded().err())
        .contains("MPI_Allreduce", "Verdict: ");
    Command list = asUser(installed.resolve("bin/jmpictl"), "list", "--json");
    assertThat(list.env("JMPIRUN_AOT", "off").run().succeeded().out()).startsWith("[");
  }

  /** They are built at the lowest priority, which takes long beside other tests. */
  @Test
  @WholeRunOnly
  void anOrdinaryUserGetsCachesForTheNextLaunch() {
    asUser(installed.resolve("bin/jmpirun"), "-n", 1, "true").run().succeeded();
    Command show = asUser(installed.resolve("bin/jmpirun"), "-n", 1, showJava, "java", "Main");
    String waitForCache = "until ls \"$0\"/.cache/jmpirun/aot/*/ranks.aot; do sleep 0.2; done";
    Command.of("bash", "-c", waitForCache, folder).within(BUILD_LIMIT).run().succeeded();
    assertThat(show.run().succeeded().out())
        .startsWith(
            installed + "/runtime/bin/java -XX:AOTCache=" + folder + "/.cache/jmpirun/aot/");
  }

  @Test
  @WholeRunOnly
  void aDamagedCacheIsRebuiltWhileTheLaunchRuns() {
    String script =
        """
        set -e
        "$0/libexec/build-aot"
        cd "$XDG_CACHE_HOME"/jmpirun/aot/*/
        dd if=/dev/zero of=launcher.aot bs=64k seek=16 count=16 conv=notrunc status=none
        cd /
        "$0/bin/jmpirun" -n 1 echo ran
        until "$0/bin/jmpirun" -n 1 "$1" java Main | grep -q AOTCache; do sleep 1; done
        """;
    Command job =
        asUser("bash", "-c", script, installed, showJava)
            .env("XDG_CACHE_HOME", folder.resolve("damaged"));

    assertThat(job.run().succeeded().out()).isEqualTo("ran\n");
  }

  @Test
  void aProjectOutsideTheReactorBuildsAgainstTheArtifacts() throws IOException {
    Path project = folder.resolve("pi");
    Command.of(
            "cp", "-r", "--no-preserve=mode", installed.resolve("examples/maven-project"), project)
        .run()
        .succeeded();
    // A repository of its own shows that the package's artifacts are used. Plug-ins are on hand.
    Path settings =
        Files.writeString(
            folder.resolve("settings.xml"),
            """
            <settings><localRepository>%s</localRepository><mirrors><mirror>
            <id>on-hand</id><mirrorOf>central</mirrorOf><url>file://%s</url>
            </mirror></mirrors></settings>"""
                .formatted(
                    folder.resolve("m2"),
                    System.getProperty(
                        "localRepository", System.getProperty("user.home") + "/.m2/repository")));
    Command.of("mvn", "-B", "-q", "-s", settings, "-Djmpirun.home=" + installed, "package")
        .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .in(project)
        .within(BUILD_LIMIT)
        .run()
        .succeeded();
    assertThat(project.resolve("target/surefire-reports/org.example.PiTest.txt"))
        .content()
        .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
    Command job =
        Command.of(installed.resolve("bin/jmpirun"), "-n", 2, project.resolve("target/pi.jar"));
    assertThat(job.env("JMPIRUN_AOT", "off").run().succeeded().out())
        .isEqualTo("pi = 3.141592654 on 2 ranks with 0 GPUs each\n");
  }

  @Test
  void theArtifactsComeWithSourcesAndJavadoc() {
    assertThat(listing("bindings", "sources")).contains("mpi/Comm.java");
    assertThat(listing("bindings", "javadoc")).contains("mpi/Comm.html");
    assertThat(listing("gpu", "sources")).contains("org/jmpirun/gpu/Device.java");
    assertThat(listing("gpu", "javadoc")).contains("org/jmpirun/gpu/Device.html");
  }

  @Test
  void theModuleFileBringsCommandsAndManPages() {
    Path lmod = Path.of("/usr/share/lmod/lmod/init/bash");
    Path init = Files.exists(lmod) ? lmod : Path.of("/usr/share/modules/init/bash");
    assumeTrue(Files.exists(init) || System.getenv("CI") != null, "there is no module command");
    String script =
        ". $0; module use $1; module load jmpirun; command -v jmpirun; for c in jmpi{run,ctl,tune,check,javac};"
            + " do man --warnings $c || exit; done";
    Result result =
        Command.of("bash", "-c", script, init, installed.resolve("share/modulefiles")).run();
    assertThat(result.succeeded().out())
        .startsWith(installed + "/bin/jmpirun\n")
        .contains(
            "--tuning-bin",
            "I_MPI_TUNING_BIN",
            "--budget",
            "--fabric",
            "JMPICTL STACKS",
            "JMPIJAVAC");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void bashCompletesOptions() {
    String script =
        ". $0; COMP_WORDS=(jmpirun --prov); COMP_CWORD=1; COMP_LINE='jmpirun --prov'; _complete_jmpirun; echo $COMPREPLY";
    Path completion = installed.resolve("share/bash-completion/completions/jmpirun");
    assertThat(Command.of("bash", "-c", script, completion).run().out()).isEqualTo("--provider\n");
  }

  private static String listing(String module, String classifier) {
    String version = Installation.version();
    String path = "share/maven/org/jmpirun/jmpirun-%s/%s/jmpirun-%1$s-%2$s-%s.jar";
    Path jar = installed.resolve(path.formatted(module, version, classifier));
    return Command.of(Project.JAVA.resolveSibling("jar"), "-tf", jar).run().succeeded().out();
  }

  private static Command asUser(Object... words) {
    List<String> nobody = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
    return Command.of(words)
        .under(ROOT ? nobody : List.of())
        .env("HOME", folder)
        .env("PATH", "/usr/bin:/bin")
        .withoutEnv("JAVA_HOME")
        .withoutEnv("JMPIRUN_AOT")
        .withoutEnv("XDG_CONFIG_HOME")
        .in(folder);
  }
}
