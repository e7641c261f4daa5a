package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The head's copy of all that a world's PMI-1 ranks have put, and the barriers that make it
 * visible. Small puts go to every host with the barrier's end. Large ones stay here until a host
 * asks, or else the head's work would grow as ranks times hosts.
 */
final class Pmi1Store {
  static final int MOST_BYTES_UNASKED = 4 << 20;

  private final int world;
  private final int hosts;
  private final Exchange.Outbox outbox;
  private final BitSet entered = new BitSet();
  private final List<Map<String, byte[]>> unseen = new ArrayList<>();

  /** A batch is what one host brought to one barrier, less what has been put again since. */
  private final Map<String, Map<String, byte[]>> batchOfKey = new HashMap<>();

  Pmi1Store(int world, int hosts, Exchange.Outbox outbox) {
    this.world = world;
    this.hosts = hosts;
    this.outbox = outbox;
  }

  void enter(int host, ToHead.Barrier barrier) {
    entered.set(host);
    unseen.add(new HashMap<>(barrier.puts()));
    if (entered.cardinality() == hosts) {
      outbox.send((BitSet) entered.clone(), new ToHost.BarrierEnded(world, commit()));
      entered.clear();
    }
  }

  /** A library that reads all values then needs a round trip for each host, not for each rank. */
  void get(int host, ToHead.Get get) {
    Map<String, byte[]> batch = batchOfKey.getOrDefault(get.key(), Map.of());
    outbox.send(host, new ToHost.Values(get.request(), Map.copyOf(batch)));
  }

  /** Makes the barrier's puts visible, and returns them unless they are too large to send. */
  private Optional<Map<String, byte[]>> commit() {
    Map<String, byte[]> puts = new HashMap<>();
    long bytes = 0;
    for (Map<String, byte[]> batch : unseen) {
      puts.putAll(batch);
      for (Map.Entry<String, byte[]> put : batch.entrySet()) {
        bytes += put.getKey().length() + put.getValue().length;
        Map<String, byte[]> earlier = batchOfKey.put(put.getKey(), batch);
        if (earlier != null) {
          earlier.remove(put.getKey());
        }
      }
    }
    unseen.clear();
    return bytes <= MOST_BYTES_UNASKED ? Optional.of(puts) : Optional.empty();
  }
}
