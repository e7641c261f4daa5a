package org.jmpirun.base;

import java.io.File;
import java.util.List;
import java.util.Map;

/** A child JVM that loads a native library for us, since that may crash or hang. */
public final class ProbeJvm {
  /** A crash must leave neither a report nor a core file in the user's folder. */
  private static final List<String> QUIET_CRASH =
      List.of("-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash");

  /** Meant for the ranks' JVM, which may be another version. */
  private static final List<String> JVM_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private ProbeJvm() {}

  /** The child has no input, and only the given variables. Its errors are discarded. */
  public static ProcessBuilder builder(
      Class<?> main, List<String> arguments, Map<String, String> environment) {
    ProcessBuilder builder =
        new ProcessBuilder()
            .redirectInput(new File("/dev/null"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.command().addAll(Installation.current().childJvm(main.getName()));
    builder.command().addAll(1, QUIET_CRASH);
    builder.command().addAll(arguments);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().keySet().removeAll(JVM_VARIABLES);
    builder.environment().put("LC_ALL", "C.UTF-8");
    return builder;
  }
}
