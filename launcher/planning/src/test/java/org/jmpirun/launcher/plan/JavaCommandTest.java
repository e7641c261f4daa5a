package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JavaCommandTest {
  private static final JavaPlan PLAIN =
      new JavaPlan("/j", List.of("-Dours"), List.of("m.jar"), Optional.empty());
  private static final JavaPlan CACHED =
      new JavaPlan("/j", List.of(), List.of("m.jar"), Optional.of("r.aot"));

  @Test
  void keepsTheUsersOptionsPathAndArguments() {
    assertThat(line(PLAIN, "-Djava.library.path=/x -p mods -cp a:b Main -cp z", Map.of()))
        .isEqualTo("/j -Dours -Djava.library.path=/x -p mods -cp m.jar:a:b Main -cp z");
  }

  @Test
  void takesTheClassPathThatJavaWould() {
    assertThat(line(PLAIN, "Hello", Map.of())).endsWith("-cp m.jar:. Hello");
    assertThat(line(PLAIN, "Hello", Map.of("CLASSPATH", "c"))).endsWith("-cp m.jar:c Hello");
    assertThat(line(PLAIN, "--class-path=d Hello", Map.of())).endsWith("-cp m.jar:d Hello");
  }

  @Test
  void addsTheBindingsAnotherWayWhereTheClassPathIsHidden() {
    assertThat(line(CACHED, "-jar a.jar x", Map.of()))
        .isEqualTo("/j -Xbootclasspath/a:m.jar -jar a.jar x");
    assertThat(line(CACHED, "@options", Map.of())).isEqualTo("/j -Xbootclasspath/a:m.jar @options");
  }

  @Test
  void usesTheCacheOnlyWithOptionsThatFitIt() {
    assertThat(line(CACHED, "-Xmx1g -Da=b Main", Map.of())).contains("-XX:AOTCache=r.aot");
    assertThat(line(CACHED, "-Xshare:off Main", Map.of())).doesNotContain("AOTCache");
    assertThat(line(CACHED, "Main", Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseZGC")))
        .doesNotContain("AOTCache");
  }

  @Test
  void aModuleGetsTheJdkModuleThatTheBindingsNeed() {
    for (String entry : List.of("-m a/b.C", "--module a/b.C", "--module=a/b.C")) {
      assertThat(line(PLAIN, "-p mods " + entry, Map.of()))
          .contains(" --add-modules=jdk.unsupported ");
    }
    assertThat(line(PLAIN, "Main -m", Map.of())).doesNotContain("--add-modules");
  }

  private static String line(JavaPlan java, String words, Map<String, String> environment) {
    return String.join(
        " ", JavaCommand.parse(List.of(words.split(" "))).arguments(java, environment));
  }
}
