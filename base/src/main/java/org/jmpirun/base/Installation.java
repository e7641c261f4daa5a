package org.jmpirun.base;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A jmpirun installation. A built checkout and an unpacked release have the same layout. */
public record Installation(Path home) {
  /** The one that this JVM runs from, which the scripts in {@code bin} name in a property. */
  public static Installation current() {
    return new Installation(Path.of(System.getProperty("jmpirun.home", "")).toAbsolutePath());
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  /** This processor's family as {@code uname -m} and the names of files have it. */
  public static String machine() {
    return System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  public Path etc() {
    return home.resolve("etc");
  }

  public Path launcherJar() {
    return home.resolve("lib/jmpirun-launcher.jar");
  }

  /** The programs that jmpitune and jmpicheck run as ranks. They need only {@link #rankJars}. */
  public Path rankToolsJar() {
    return home.resolve("lib/jmpirun-rank-tools.jar");
  }

  /** One of the C libraries that {@code recorder/build} makes, which may not have been built. */
  public Path nativeLibrary(String name) {
    return home.resolve("lib/libjmpirun-" + name + "-" + machine() + ".so");
  }

  /** The folder of our plug-in for Open MPI, which {@code recorder/build} makes too. */
  public Path openMpiPlugIns() {
    return home.resolve("lib/openmpi-" + machine());
  }

  /** All that a rank's class path gets from us. */
  public List<Path> rankJars() {
    return List.of(home.resolve("lib/jmpirun-bindings.jar"), home.resolve("lib/jmpirun-gpu.jar"));
  }

  /** The start of a command line that runs one of our classes in a short-lived JVM of its own. */
  public List<String> childJvm(String mainClass) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-UsePerfData",
        "--enable-native-access=ALL-UNNAMED",
        "-Djmpirun.home=" + home,
        "-cp",
        System.getProperty("java.class.path"),
        mainClass);
  }
}
