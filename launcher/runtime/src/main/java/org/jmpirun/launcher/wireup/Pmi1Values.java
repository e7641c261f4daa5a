package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One host's view of the {@link Pmi1Store}: its ranks' puts, and what it has seen of the rest. */
final class Pmi1Values {
  private record Reader(String key, Consumer<Optional<byte[]>> receiver) {}

  private final int world;
  private final HeadRequests head;
  private final Map<String, byte[]> unshared = new HashMap<>();
  private final Map<String, byte[]> seen = new HashMap<>();

  /** Only the first is asked of the head, since its answer often holds what the others want. */
  private final List<Reader> waiting = new ArrayList<>();

  private boolean headHasMore;

  Pmi1Values(int world, HeadRequests head) {
    this.world = world;
    this.head = head;
  }

  synchronized void put(String key, byte[] value) {
    unshared.put(key, value);
  }

  /** The receiver may be called later, on another thread. */
  synchronized void get(String key, Consumer<Optional<byte[]>> receiver) {
    Optional<byte[]> value = Optional.ofNullable(unshared.getOrDefault(key, seen.get(key)));
    if (value.isPresent() || !headHasMore) {
      receiver.accept(value);
      return;
    }
    waiting.add(new Reader(key, receiver));
    if (waiting.size() == 1) {
      head.ask(
          request -> new ToHead.Get(request, world, key),
          answer -> fetched((ToHost.Values) answer));
    }
  }

  /** Enters a barrier for all of this host's ranks, and runs the action when all hosts have. */
  synchronized void share(Runnable action) {
    head.barrier(
        world,
        Map.copyOf(unshared),
        end -> {
          merge(end);
          action.run();
        });
    unshared.clear();
  }

  private synchronized void merge(ToHost.BarrierEnded end) {
    if (end.puts().isPresent()) {
      seen.putAll(end.puts().get());
    } else {
      // Any of these may have been put again, as by a wrapper's second program.
      seen.clear();
      headHasMore = true;
    }
  }

  private synchronized void fetched(ToHost.Values answer) {
    seen.putAll(answer.values());
    Reader first = waiting.removeFirst();
    first.receiver.accept(Optional.ofNullable(seen.get(first.key)));
    List<Reader> others = List.copyOf(waiting);
    waiting.clear();
    others.forEach(reader -> get(reader.key, reader.receiver));
  }
}
