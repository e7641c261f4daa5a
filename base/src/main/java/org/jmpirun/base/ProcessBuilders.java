package org.jmpirun.base;

import java.util.List;
import java.util.Map;

/** Prepares children whose variables are not this JVM's, which the start script has changed. */
public final class ProcessBuilders {
  private ProcessBuilders() {}

  /** The child gets the given variables and no others. */
  public static ProcessBuilder of(List<String> command, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }
}
