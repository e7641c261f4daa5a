package org.jmpirun.providers.select;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jmpirun.providers.RankSetting;

/**
 * What carries a job's messages.
 *
 * @param name a provider, {@link #SHARED_MEMORY} or {@link #NATIVE}
 * @param fabrics as in a tuning file's name: {@code shm}, {@code shm-ofi} or {@code ofi}
 * @param megabits the nominal rate of the slowest link in use; 0 if there is none or it is unknown
 * @param transport what really carries the bytes, for the report
 * @param bypassesLibfabric whether libfabric is known to carry none of them
 * @param ports the hosts' RDMA ports, used or not, a line for each group of alike hosts
 * @param network the kind of RDMA network in use, such as InfiniBand
 * @param passedOver a line for each provider that came before this one, with the reason
 * @param notices what the user should hear at any debug level
 * @param settings the variables for every host's ranks
 * @param hostVariables each host's own variables, such as its ports
 */
public record ProviderChoice(
    String name,
    String fabrics,
    int megabits,
    String transport,
    Optional<String> libfabricVersion,
    boolean bypassesLibfabric,
    List<String> ports,
    Optional<String> network,
    List<String> passedOver,
    List<String> notices,
    List<RankSetting> settings,
    List<Map<String, String>> hostVariables) {
  public static final String SHARED_MEMORY = "shm";
  public static final String NATIVE = "native";

  /** Empty for shared memory alone, and where the MPI library chooses. */
  public Optional<String> provider() {
    return Optional.of(name).filter(_ -> !fabrics.equals("shm") && !name.equals(NATIVE));
  }

  /** The speed in a tuning file's name. */
  public OptionalInt gigabits() {
    return megabits >= 1000 ? OptionalInt.of(megabits / 1000) : OptionalInt.empty();
  }

  /** What to lay over the user's environment on a host, given by its index among the job's. */
  public Map<String, String> variables(int host) {
    Map<String, String> variables = new TreeMap<>(hostVariables.get(host));
    settings.forEach(setting -> variables.putIfAbsent(setting.name(), setting.value()));
    return variables;
  }
}
