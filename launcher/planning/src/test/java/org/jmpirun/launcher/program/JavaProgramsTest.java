package org.jmpirun.launcher.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.JavaApi;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaProgramsTest {
  @TempDir Path folder;

  @Test
  void everyUrlOfAManifestIsFollowedWhateverTheOthersAre() throws IOException {
    List<String> libraries = List.of("a.jar", "b[1].jar", "c+ d.jar", "e.jar");
    for (String name : libraries) {
      jar(name, "");
    }
    jar(
        "app.jar",
        "file:a.jar C:\\x.jar 100% b[1].jar c+%20d.jar " + folder.resolve("e.jar").toUri());

    assertThat(new ClassPath("app.jar", folder).files())
        .map(file -> folder.relativize(file).toString())
        .containsExactly("app.jar", "a.jar", "b[1].jar", "c+ d.jar", "e.jar");
  }

  @Test
  void aSourceIsCompiledWithTheModulesAndPreviewsThatItsJvmGets() throws IOException {
    Files.writeString(
        folder.resolve("Main.java"),
        """
        import jdk.incubator.vector.IntVector;
        class Main { boolean fits(int lanes) { return lanes instanceof byte; } IntVector v; }
        """);

    assertThat(
            resolve("-Xmx1g --enable-preview --add-modules jdk.incubator.vector Main.java")
                .compiledJar())
        .isPresent();
    assertThatThrownBy(() -> resolve("--enable-preview Main.java"))
        .hasMessageContainingAll("does not compile", "jdk.incubator.vector");
    assertThatThrownBy(() -> resolve("--add-exports=nonsense Main.java"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("--add-exports");
  }

  private ProgramRequest.Java resolve(String words) {
    return new JavaPrograms(folder, ".", "", Optional.of(JavaApi.OPENMPI), _ -> {})
        .resolve(JavaCommand.parse(List.of(words.split(" "))), true);
  }

  private void jar(String name, String classPath) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest).close();
  }
}
