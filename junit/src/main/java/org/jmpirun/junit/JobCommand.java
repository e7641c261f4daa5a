package org.jmpirun.junit;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The jmpirun command that starts ranks with the driver's JVM and classes. */
record JobCommand(ExtensionContext context, int size) {
  /** Build tools keep these off the tests' class path. */
  private static final List<String> RUNNER_CLASSES =
      List.of(
          "org.junit.platform.launcher.Launcher",
          "org.junit.platform.engine.TestEngine",
          "org.junit.jupiter.engine.JupiterTestEngine");

  /** The driver's options that tests may depend on. Agents would fight over ports and files. */
  private static final List<String> INHERITED_OPTIONS =
      List.of(
          "--enable-preview",
          "--add-opens=java.",
          "--add-exports=java.",
          "--add-modules=jdk.",
          "-Xmx",
          "-Xss");

  ProcessBuilder process(Path socket) {
    List<String> words = new ArrayList<>(List.of(launcher(), "-n", "" + size));
    // Ranks stay here to reach the socket, and unpinned since test JVMs may run side by side.
    words.addAll(
        List.of(
            "--hosts",
            "localhost",
            "--bootstrap",
            "local",
            "--oversubscribe",
            "--bind-to",
            "none"));
    words.addAll(List.of("--label-format", "[rank %r] ", "-J-ea"));
    // The optimizing compiler would spend a third of a short run's CPU time on JUnit itself.
    words.add("-J-XX:TieredStopAtLevel=1");
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> INHERITED_OPTIONS.stream().anyMatch(option::startsWith))
        .forEach(option -> words.add("-J" + option));
    context
        .getConfigurationParameter("jmpirun.test.options")
        .filter(options -> !options.isBlank())
        .ifPresent(options -> words.addAll(List.of(options.strip().split("\\s+"))));
    words.addAll(List.of("-cp", classPath(), RankRunner.class.getName(), socket.toString()));
    ProcessBuilder builder = new ProcessBuilder(words).redirectInput(new File("/dev/null"));
    builder.environment().put("JMPIRUN_JAVA_HOME", System.getProperty("java.home"));
    return builder;
  }

  private String launcher() {
    Optional<String> home = context.getConfigurationParameter("jmpirun.home").map(String::strip);
    List<String> folders =
        home.map(folder -> List.of(folder + "/bin"))
            .orElseGet(() -> List.of(System.getenv().getOrDefault("PATH", "").split(":", -1)));
    return folders.stream()
        .map(folder -> Path.of(folder, "jmpirun").toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new ExtensionConfigurationException(
                    "@MpiTest found no jmpirun "
                        + home.map(folder -> "in " + folder + "/bin").orElse("on the PATH")
                        + ". Set the system property jmpirun.home to the folder that it is installed in."))
        .toString();
  }

  private String classPath() {
    ClassLoader tests = context.getRequiredTestClass().getClassLoader();
    Set<String> entries = new LinkedHashSet<>();
    for (ClassLoader loader = tests; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader listed) {
        Stream.of(listed.getURLs()).map(JobCommand::pathOf).forEach(entries::add);
      }
    }
    entries.add(System.getProperty("java.class.path", ""));
    // A module's tests are patched into it, from a folder that neither path has.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--patch-module="))
        .forEach(option -> entries.add(option.split("=", 3)[2]));
    entries.add(System.getProperty("jdk.module.path", ""));
    RUNNER_CLASSES.forEach(name -> entries.add(locationOf(name, tests)));
    entries.remove("");
    return String.join(":", entries);
  }

  private static String locationOf(String className, ClassLoader loader) {
    try {
      return pathOf(
          Class.forName(className, false, loader)
              .getProtectionDomain()
              .getCodeSource()
              .getLocation());
    } catch (ClassNotFoundException e) {
      throw new ExtensionConfigurationException(
          "@MpiTest needs "
              + className
              + ". Add junit-jupiter and junit-platform-launcher to the tests' dependencies.",
          e);
    }
  }

  private static String pathOf(URL url) {
    try {
      return Path.of(url.toURI()).toString();
    } catch (URISyntaxException unescaped) {
      return url.getPath();
    }
  }
}
