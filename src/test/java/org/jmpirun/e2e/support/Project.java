package org.jmpirun.e2e.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where the built product and the tests' own files are. */
public final class Project {
  public static final Path HOME = Path.of(System.getProperty("jmpirun.home"));
  public static final Path APP_JAR = HOME.resolve("examples/app.jar");
  public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  /** The class path of the rank programs that sit beside the tests. */
  public static final Path TEST_CLASSES = HOME.resolve("src/test/target/test-classes");

  private Project() {}

  public static Path bin(String command) {
    return HOME.resolve("bin").resolve(command);
  }

  public static Path resource(String name) {
    return HOME.resolve("src/test/resources").resolve(name);
  }

  /** The words that make jmpirun run one of the tests' rank programs. */
  public static List<String> program(Class<?> mainClass) {
    return List.of("-cp", TEST_CLASSES.toString(), mainClass.getName());
  }

  /** A folder of this JVM's own, for files that last until the next clean build. */
  public static Path scratch() {
    try {
      return Files.createDirectories(
          HOME.resolve("src/test/target/scratch/" + ProcessHandle.current().pid()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
