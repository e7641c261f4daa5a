package org.jmpirun.bench.scale;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;

/** Ranks that each put an address before the first barrier, as MPICH 4's do. */
final class Pmi1Ranks extends SimulatedRanks {
  private final List<Integer> unread = new ArrayList<>(neighbours());

  Pmi1Ranks(HostPlan plan, Consumer<ToHead> head) {
    super(plan, head);
  }

  @Override
  void init() {
    Map<String, byte[]> puts = new HashMap<>();
    ranks.forEach(rank -> puts.put(key(rank), address(rank)));
    head.accept(new ToHead.Barrier(0, puts));
  }

  @Override
  void receive(ToHost message) {
    switch (message) {
      case ToHost.BarrierEnded(_, var puts) -> {
        puts.ifPresent(this::read);
        fenceEnded();
      }
      case ToHost.Values(int rank, var values) when values.containsKey(key(rank)) -> {
        read(values);
        readAddresses();
      }
      default -> throw new IllegalStateException("unexpected " + message);
    }
  }

  @Override
  void readAddresses() {
    if (unread.isEmpty()) {
      enterEmptyFence();
    } else {
      head.accept(new ToHead.Get(unread.getFirst(), 0, key(unread.getFirst())));
    }
  }

  @Override
  void enterEmptyFence() {
    head.accept(new ToHead.Barrier(0, Map.of()));
  }

  private void read(Map<String, byte[]> values) {
    for (Integer rank : List.copyOf(unread)) {
      byte[] value = values.get(key(rank));
      if (value != null) {
        checkAddress(rank, value);
        unread.remove(/* element */ rank);
      }
    }
  }

  private static String key(int rank) {
    return "address-" + rank;
  }
}
