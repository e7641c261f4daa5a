package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.Iterator;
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
  private static final List<String> CLASS_PATH_JOINED =
      List.of("--class-path=", "-Djava.class.path=");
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
  private static final Set<String> FOR_THE_COMPILER =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-exports");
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
    List<String> entry = new ArrayList<>();
    String classPath = null;
    int next = 0;
    while (next < words.size() && isOption(words.get(next))) {
      String word = words.get(next++);
      boolean valueFollows = next < words.size();
      if (word.equals("-jar")) {
        // It takes no value: more options may stand between it and the file.
        entry = new ArrayList<>(List.of(word));
      } else if (CLASS_PATH.contains(word) && valueFollows) {
        classPath = words.get(next++);
      } else if (CLASS_PATH_JOINED.stream().anyMatch(word::startsWith)) {
        classPath = word.substring(word.indexOf('=') + 1);
      } else {
        options.add(word);
        if (WITH_SEPARATE_VALUE.contains(word) && valueFollows) {
          options.add(words.get(next++));
        }
      }
    }
    entry.addAll(words.subList(next, words.size()));
    return new JavaCommand(
        List.copyOf(options), Optional.ofNullable(classPath), List.copyOf(entry));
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

  /** Those of the options that the java launcher gives the compiler too, for a source file. */
  public List<String> compilerOptions() {
    List<String> shared = new ArrayList<>();
    for (Iterator<String> words = options.iterator(); words.hasNext(); ) {
      String word = words.next();
      List<String> whole =
          WITH_SEPARATE_VALUE.contains(word) && words.hasNext()
              ? List.of(word, words.next())
              : List.of(word);
      if (word.equals("--enable-preview")) {
        shared.addAll(List.of(word, "--source", String.valueOf(Runtime.version().feature())));
      } else if (FOR_THE_COMPILER.contains(word.split("=", 2)[0])) {
        shared.addAll(whole);
      }
    }
    return shared;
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
    return word.startsWith("-") && !namesModule(word);
  }

  private static boolean namesModule(String word) {
    return word.equals("-m") || word.equals("--module") || word.startsWith("--module=");
  }
}
