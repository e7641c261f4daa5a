package mpi.ffi;

import java.util.Map;

/** The environment that C libraries see. Java's own copy of it does not change. */
public final class CEnvironment {
  private static final NativeFunction SETENV = NativeFunction.ofLibc("setenv");

  private CEnvironment() {}

  /** Sets those of the variables that are not set. */
  public static void setDefaults(Map<String, String> variables) {
    try (Scratch strings = new Scratch()) {
      for (Map.Entry<String, String> variable : variables.entrySet()) {
        SETENV.call(
            strings.string(variable.getKey()),
            strings.string(variable.getValue()),
            /* overwrite */ 0);
      }
    }
  }
}
