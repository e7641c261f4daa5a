package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.Jvm;

/** Sets up the JVMs of one host's ranks. */
final class JavaRanks {
  /** The rest is for the MPI library, the JVMs themselves and the system. */
  private static final double HEAPS_PERCENT_OF_MEMORY = 75;

  /** A larger heap turns off compressed pointers, and the JVM then rejects the cache. */
  private static final long LARGEST_CACHED_HEAP = 30L << 30;

  private static final int FIRST_WITH_RAM_PERCENTAGE = 10;
  private static final int FIRST_WITH_NATIVE_ACCESS = 17;

  private final LaunchRequest request;
  private final HostSurvey host;
  private final int localRanks;
  private final boolean oversubscribed;

  JavaRanks(LaunchRequest request, HostSurvey host, int localRanks, boolean oversubscribed) {
    this.request = request;
    this.host = host;
    this.localRanks = localRanks;
    this.oversubscribed = oversubscribed;
  }

  JavaPlan plan(Jvm jvm) {
    double heapPercent = Math.floor(HEAPS_PERCENT_OF_MEMORY / localRanks * 1000) / 1000;
    // A killed JVM would leave its file of counters in /tmp.
    List<String> options = new ArrayList<>(List.of("-XX:-UsePerfData"));
    if (jvm.release() >= FIRST_WITH_NATIVE_ACCESS) {
      options.add("--enable-native-access=ALL-UNNAMED");
    }
    if (jvm.release() >= FIRST_WITH_RAM_PERCENTAGE) {
      options.add("-XX:MaxRAMPercentage=" + Math.max(heapPercent, 0.001));
      if (oversubscribed) {
        options.add("-XX:ActiveProcessorCount=1");
      }
    }
    if (host.addressSpaceLimited()) {
      // The default reserves 1 GiB.
      options.add("-XX:CompressedClassSpaceSize=128m");
    }
    // This property adds to the JVM's own list, and leaves java.library.path to the user.
    request.bindings().ifPresent(jar -> options.add("-Dsun.boot.library.path=" + jniFolders(jar)));
    boolean mpj = JavaApi.of(request) == JavaApi.MPJ;
    List<String> jars =
        mpj
            ? List.of(folderOf(host.rankJars().getFirst()) + "/" + JavaApi.MPJ_JAR)
            : host.rankJars();
    boolean cacheFits =
        request.bindings().isEmpty()
            && !mpj
            && host.memoryBytes() * heapPercent / 100 < LARGEST_CACHED_HEAP;
    return new JavaPlan(
        jvm.executable(),
        List.copyOf(options),
        request.bindings().map(List::of).orElse(jars),
        jvm.aotCache().filter(_ -> cacheFits),
        rankOptions());
  }

  private List<String> rankOptions() {
    List<String> options = new ArrayList<>();
    for (ProgramRequest program : request.programs()) {
      for (String option : program.jvmOptions()) {
        if (option.contains("%r")) {
          options.add(option);
        }
      }
    }
    return List.copyOf(options);
  }

  /** The variables that give the bindings to any JVM that a script may start. */
  Map<String, String> variablesForScripts(Map<String, String> environment) {
    // The script's JVM may be an old one that runs some other tool.
    List<String> options = new ArrayList<>(List.of("-XX:+IgnoreUnrecognizedVMOptions"));
    options.addAll(JavaCommand.optionsForUnknownClassPath(plan(host.jvm())));
    options.addAll(request.jvmOptions());
    StringJoiner line = new StringJoiner(" ");
    options.forEach(option -> line.add(quoted(option)));
    Optional.ofNullable(environment.get("JDK_JAVA_OPTIONS")).ifPresent(line::add);

    Map<String, String> variables = new TreeMap<>(Map.of("JDK_JAVA_OPTIONS", line.toString()));
    if (request.survey().jvm().isPresent()) {
      String path = environment.getOrDefault("PATH", "/usr/bin:/bin");
      variables.put("PATH", folderOf(host.jvm().executable()) + ":" + path);
    }
    return variables;
  }

  /** Where Open MPI's JNI library may be, and the MPI library that it opens by name. */
  String jniFolders(String jar) {
    StringJoiner folders = new StringJoiner(":").add(folderOf(jar));
    host.mpi()
        .installation()
        .ifPresent(mpi -> folders.add(mpi.home() + "/lib").add(folderOf(mpi.library())));
    return folders.toString();
  }

  private static String folderOf(String file) {
    return file.substring(0, file.lastIndexOf('/'));
  }

  /** The java launcher takes either kind of quotes, and has no escapes. */
  static String quoted(String option) {
    return option.chars().anyMatch(c -> c <= ' ' || c == '"' || c == '\'')
        ? "'" + option.replace("'", "'\"'\"'") + "'"
        : option;
  }
}
