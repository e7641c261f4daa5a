package org.jmpirun.launcher.survey;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jmpirun.base.SearchPath;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappersTest {
  private static final SearchPath PATH = new SearchPath("/usr/bin:/bin", Path.of("/"));

  @ParameterizedTest
  @CsvSource({
    "env A=1 cat ls, cat",
    "env A=\uDCFF cat, cat",
    "stdbuf -oL nice -n 5 timeout 9 cat, cat",
    "cat ls, cat",
    "env, env",
    "env LD_LIBRARY_PATH=/x cat, env",
    "nice env -C /x cat, env"
  })
  void findsTheProgramUnlessTheWrapperChangesWhereItIsLookedFor(String command, String program) {
    List<String> words = List.of(command.split(" "));
    assertThat(Wrappers.innermost(PATH.find(words.getFirst()).orElseThrow(), words, PATH))
        .hasFileName(program);
  }

  @ParameterizedTest
  @CsvSource({
    "java Main, 0",
    "/opt/jdk/bin/java Main, 0",
    "env A=/x/java taskset -c 0 setsid java Main, 6",
    "perf stat --all-user true java Main, 4",
    "strace -e kill java Main, 3",
    "cat java, -1",
    "timeout 9 cat java, -1",
    "perf stat /bin/cat java, -1"
  })
  void aJavaThatIsAProgramsArgumentIsNoJvm(String command, int index) {
    assertThat(Wrappers.indexOfJava(List.of(command.split(" ")), PATH)).isEqualTo(index);
  }
}
