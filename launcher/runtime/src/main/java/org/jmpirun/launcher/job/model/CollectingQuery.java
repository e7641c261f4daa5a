package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jmpirun.launcher.protocol.Order;

/** An {@link AgentQuery} whose answers are joined into one list. A late host's part is missing. */
final class CollectingQuery<T> {
  private final AgentQuery query;
  private final IntFunction<Order> order;
  private final Duration limit;
  private List<T> collected = new ArrayList<>();

  CollectingQuery(AgentQuery query, IntFunction<Order> order, Duration limit) {
    this.query = query;
    this.order = order;
    this.limit = limit;
  }

  void ask(Consumer<List<T>> then) {
    if (!query.isUnderWay()) {
      collected = new ArrayList<>();
    }
    List<T> ofThisRound = collected;
    query.ask(order, limit, () -> then.accept(List.copyOf(ofThisRound)));
  }

  void answered(int host, int request, List<T> part) {
    query.answered(host, request, () -> collected.addAll(part));
  }

  void hostLeft(int host) {
    query.hostLeft(host);
  }
}
