package org.jmpirun.launcher.hosts;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A machine that the job may use.
 *
 * @param user whom to log in as, where that is not left to SSH
 * @param slots how many ranks fit; empty where the core count decides
 * @param taskCpus the CPUs that the scheduler gave each of its tasks here; usually none
 * @param rankCores the {@code slot=} of each rank that a rank file puts here; usually none
 */
public record Host(
    String name,
    Optional<String> user,
    OptionalInt slots,
    List<List<Integer>> taskCpus,
    List<String> rankCores,
    HostSettings settings) {
  public Host(String name, Optional<String> user, OptionalInt slots, List<List<Integer>> taskCpus) {
    this(name, user, slots, taskCpus, List.of(), HostSettings.NONE);
  }

  public static Host named(String name) {
    return new Host(name, Optional.empty(), OptionalInt.empty(), List.of());
  }

  public Host withSlots(OptionalInt count) {
    return new Host(name, user, count, taskCpus, rankCores, settings);
  }

  public Host withSettings(HostSettings others) {
    return new Host(name, user, slots, taskCpus, rankCores, others);
  }

  public Optional<String> binding() {
    return settings.binding();
  }
}
