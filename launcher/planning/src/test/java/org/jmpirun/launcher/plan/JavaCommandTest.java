package org.jmpirun.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
  private static final JavaPlan PLAIN =
      new JavaPlan("/j", List.of("-Dours"), List.of("m.jar"), Optional.empty(), List.of());
  private static final JavaPlan CACHED =
      new JavaPlan("/j", List.of(), List.of("m.jar"), Optional.of("r.aot"), List.of());

  @Test
  void keepsTheUsersOptionsPathAndArguments() {
    assertThat(line(PLAIN, "-Djava.library.path=/x --add-opens a/b=c -cp a:b Main -cp z", Map.of()))
        .isEqualTo("/j -Dours -Djava.library.path=/x --add-opens a/b=c -cp m.jar:a:b Main -cp z");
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
  void optionsMayFollowDashJarAndAPropertyMayGiveTheClassPath() {
    assertThat(line(PLAIN, "-jar -Xmx1g -Da=b a.jar -Dc", Map.of()))
        .isEqualTo("/j -Dours -Xbootclasspath/a:m.jar -Xmx1g -Da=b -jar a.jar -Dc");
    assertThat(line(PLAIN, "-Djava.class.path=d=e Hello", Map.of()))
        .isEqualTo("/j -Dours -cp m.jar:d=e Hello");
  }

  @Property(seed = "1", tries = 200)
  void whereverDashJarStandsAmongTheOptionsTheyAndTheArgumentsAreKept(
      @ForAll @IntRange(max = 3) int place,
      @ForAll @Size(max = 4) List<@From("words") String> arguments) {
    List<String> options = List.of("-ea", "--add-opens=a/b=c", "-Dx=-jar");
    List<String> words = new ArrayList<>(options);
    words.add(place, "-jar");
    words.add("a.jar");
    words.addAll(arguments);

    JavaCommand command = JavaCommand.parse(words);

    assertThat(command.options()).isEqualTo(options);
    assertThat(command.classPath()).isEmpty();
    assertThat(command.entry())
        .isEqualTo(Stream.concat(Stream.of("-jar", "a.jar"), arguments.stream()).toList());
  }

  @Provide
  Arbitrary<String> words() {
    return Arbitraries.of("-jar", "-cp", "--class-path=x", "-m", "@file", "b.jar", "");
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
      assertThat(line(PLAIN, entry, Map.of())).contains(" --add-modules=jdk.unsupported ");
    }
    assertThat(line(PLAIN, "Main -m", Map.of())).doesNotContain("--add-modules");
  }

  @Test
  void aModulePathGetsTheLibrariesAsModules() {
    String granted = " --add-modules=jdk.unsupported,m --enable-native-access=m ";
    assertThat(line(CACHED, "-p old --module-path mods -m a/b.C -p x", Map.of()))
        .isEqualTo(
            "/j -p old --module-path m.jar:mods" + granted + "--add-reads=a=m -m a/b.C -p x");
    assertThat(line(CACHED, "--module-path=mods --module=a x", Map.of()))
        .isEqualTo("/j --module-path=m.jar:mods" + granted + "--add-reads=a=m --module=a x");
    assertThat(line(CACHED, "-p mods -cp a Main", Map.of()))
        .isEqualTo("/j -p m.jar:mods" + granted + "-cp a Main");
  }

  @Test
  void librariesAreNamedAsTheJdkNamesThem(@TempDir Path folder) throws IOException {
    for (String name : List.of("mpi.jar", "mpi-4.1.4.jar", "open_mpi-4.jar", "a-b2.jar")) {
      Path jar = folder.resolve(name);
      new JarOutputStream(Files.newOutputStream(jar)).close();
      String module = ModuleFinder.of(jar).findAll().iterator().next().descriptor().name();
      JavaPlan java =
          new JavaPlan("/j", List.of(), List.of(jar.toString()), Optional.empty(), List.of());
      assertThat(line(java, "-p mods Main", Map.of()))
          .contains(" --enable-native-access=" + module + " ");
    }
  }

  private static String line(JavaPlan java, String words, Map<String, String> environment) {
    return String.join(
        " ", JavaCommand.parse(List.of(words.split(" "))).arguments(java, environment));
  }
}
