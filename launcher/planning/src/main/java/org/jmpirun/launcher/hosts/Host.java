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
 * @param binding a host file's {@code binding=}, which is this host's own {@code --bind-to}
 */
public record Host(
    String name,
    Optional<String> user,
    OptionalInt slots,
    List<List<Integer>> taskCpus,
    List<String> rankCores,
    Optional<String> binding) {
  public Host(String name, Optional<String> user, OptionalInt slots, List<List<Integer>> taskCpus) {
    this(name, user, slots, taskCpus, List.of(), Optional.empty());
  }

  public static Host named(String name) {
    return new Host(name, Optional.empty(), OptionalInt.empty(), List.of());
  }

  public Host withSlots(OptionalInt count) {
    return new Host(name, user, count, taskCpus, rankCores, binding);
  }

  public Host withBinding(Optional<String> value) {
    return new Host(name, user, slots, taskCpus, rankCores, value);
  }
}
