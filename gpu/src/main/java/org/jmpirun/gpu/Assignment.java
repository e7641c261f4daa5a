package org.jmpirun.gpu;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.compiler.KernelCache;
import org.jmpirun.gpu.peers.Peers;

/** The variables through which the launcher and the user instruct a rank's GPU library. */
public final class Assignment {
  /** The rank's devices: {@link DeviceInfo#id}s, joined by commas. */
  public static final String GPUS = "JMPIRUN_GPUS";

  /** For each device in that order, the cache key of its compiled kernels. */
  public static final String KERNELS = "JMPIRUN_KERNELS";

  /** The folder of compiled kernels. */
  public static final String KERNEL_CACHE = KernelCache.VARIABLE;

  /** The only API to use. */
  public static final String API = "JMPIRUN_GPU_API";

  /** The tuning file's entries for the device's architecture: {@code key=value,key=value}. */
  public static final String TUNING = "JMPIRUN_GPU_TUNING";

  /** The only back end to use for collectives. */
  public static final String BACKEND = "JMPIRUN_GPU_BACKEND";

  /** The seconds for which a collective waits for another rank. */
  public static final String TIMEOUT = Peers.TIMEOUT_VARIABLE;

  private Assignment() {}

  /** The API that the user insists on, if any. */
  public static Optional<Api> api(Map<String, String> environment) {
    return choice(environment, API, Api.values());
  }

  static Optional<String> value(Map<String, String> environment, String variable) {
    return Optional.of(environment.getOrDefault(variable, "").strip()).filter(v -> !v.isEmpty());
  }

  static List<String> list(Map<String, String> environment, String variable) {
    return value(environment, variable).map(v -> List.of(v.split("\\s*,\\s*"))).orElse(List.of());
  }

  static <T extends Enum<T>> Optional<T> choice(
      Map<String, String> environment, String variable, T[] choices) {
    Optional<String> value = value(environment, variable);
    Optional<T> chosen =
        value.flatMap(
            name -> Arrays.stream(choices).filter(c -> c.name().equalsIgnoreCase(name)).findAny());
    if (value.isPresent() && chosen.isEmpty()) {
      throw new GpuException(
          variable + " is '" + value.get() + "'. Set it to one of " + Arrays.toString(choices));
    }
    return chosen;
  }
}
