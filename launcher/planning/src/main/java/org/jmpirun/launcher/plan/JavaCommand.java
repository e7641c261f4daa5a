package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The words after {@code java}, taken apart so that the bindings can be added.
 *
 * @param entry the main class, or {@code -jar}, {@code -m} or an argument file, and all after it
 */
public record JavaCommand(List<String> options, Optional<String> classPath, List<String> entry) {
  private static final Set<String> CLASS_PATH = Set.of("-cp", "-classpath", "--class-path");
  private static final String CLASS_PATH_JOINED = "--class-path=";
  private static final Set<String> WITH_SEPARATE_VALUE =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-exports",
          "--add-opens",
          "--add-reads",
          "--patch-module",
          "--enable-native-access",
          "--source");
  private static final List<String> OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** Other options may make the JVM reject our cache, and then it starts with none at all. */
  private static final List<String> FIT_THE_CACHE =
      List.of(
          "-D",
          "-Xm",
          "-Xss",
          "-ea",
          "-da",
          "-XX:+UseSerialGC",
          "-XX:+UseG1GC",
          "-XX:TieredStopAtLevel=");

  /**
   * Maps the cache where it was made for, and lets code that only starts the JVM run uncompiled:
   * that is two fifths of a rank's start. Hot code is compiled as ever, a few thousand calls later.
   */
  private static final List<String> QUICK_START =
      List.of(
          "-Xlog:aot*=off,cds*=off",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:ArchiveRelocationMode=0",
          "-XX:-AOTReplayTraining",
          "-XX:Tier3InvocationThreshold=2000",
          "-XX:Tier3MinInvocationThreshold=1000",
          "-XX:Tier3CompileThreshold=15000");

  public static JavaCommand parse(List<String> words) {
    List<String> options = new ArrayList<>();
    String classPath = null;
    int next = 0;
    while (next < words.size() && isOption(words.get(next))) {
      String word = words.get(next++);
      boolean valueFollows = next < words.size();
      if (CLASS_PATH.contains(word) && valueFollows) {
        classPath = words.get(next++);
      } else if (word.startsWith(CLASS_PATH_JOINED)) {
        classPath = word.substring(CLASS_PATH_JOINED.length());
      } else {
        options.add(word);
        if (WITH_SEPARATE_VALUE.contains(word) && valueFollows) {
          options.add(words.get(next++));
        }
      }
    }
    return new JavaCommand(
        List.copyOf(options),
        Optional.ofNullable(classPath),
        List.copyOf(words.subList(next, words.size())));
  }

  /**
   * The options that add the bindings to a JVM whose class path we can't rewrite, because it comes
   * from a jar's manifest, an argument file or a wrapper script.
   */
  public static List<String> optionsForUnknownClassPath(JavaPlan java) {
    String libraries = String.join(":", java.libraries());
    List<String> options = new ArrayList<>(java.options());
    options.add("-Xbootclasspath/a:" + libraries);
    return options;
  }

  /** The whole argument vector, for a rank with this environment. */
  public List<String> arguments(JavaPlan java, Map<String, String> environment) {
    List<String> words = new ArrayList<>(List.of(java.executable()));
    boolean modular = ModulePath.isIn(options);
    if (!modular && mainModule().isPresent()) {
      // The bindings need this module, which the JVM then resolves only on request.
      words.add("--add-modules=jdk.unsupported");
    }
    String userPath = classPath.orElse(environment.getOrDefault("CLASSPATH", "."));
    if (modular) {
      words.addAll(java.options());
      words.addAll(ModulePath.withLibraries(options, java.libraries(), mainModule()));
      classPath.ifPresent(path -> words.addAll(List.of("-cp", path)));
    } else if (hidesClassPath()) {
      words.addAll(optionsForUnknownClassPath(java));
      words.addAll(options);
      classPath.ifPresent(path -> words.addAll(List.of("-cp", path)));
    } else {
      if (java.aotCache().isPresent() && fitsTheCache(environment)) {
        words.add("-XX:AOTCache=" + java.aotCache().get());
        words.addAll(QUICK_START);
      }
      words.addAll(java.options());
      words.addAll(options);
      words.addAll(List.of("-cp", String.join(":", java.libraries()) + ":" + userPath));
    }
    words.addAll(entry);
    return List.copyOf(words);
  }

  private Optional<String> mainModule() {
    if (entry.isEmpty() || !namesModule(entry.getFirst())) {
      return Optional.empty();
    }
    return entry.stream()
        .skip(entry.getFirst().contains("=") ? 0 : 1)
        .findFirst()
        .map(word -> word.replaceAll("^--module=|/.*", ""));
  }

  private boolean hidesClassPath() {
    return !entry.isEmpty()
        && (entry.getFirst().equals("-jar") || entry.getFirst().startsWith("@"));
  }

  private boolean fitsTheCache(Map<String, String> environment) {
    List<String> all = new ArrayList<>(options);
    for (String variable : OPTION_VARIABLES) {
      all.addAll(List.of(environment.getOrDefault(variable, "").split(" ")));
    }
    return all.stream()
        .allMatch(word -> word.isEmpty() || FIT_THE_CACHE.stream().anyMatch(word::startsWith));
  }

  private static boolean isOption(String word) {
    return word.startsWith("-") && !word.equals("-jar") && !namesModule(word);
  }

  private static boolean namesModule(String word) {
    return word.equals("-m") || word.equals("--module") || word.startsWith("--module=");
  }
}
