package org.jmpirun.e2e.oracle.ranks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;

/** One side of a collective that moves data: a buffer with a block for each of some edges. */
final class BlockBuffer {
  /** How a call describes its blocks. */
  enum Spacing {
    /** One count, and blocks in a row. */
    REGULAR,
    /** Counts and displacements. Blocks are out of order, with gaps. */
    VARIED,
    /** The same in bytes, with a datatype for each block. */
    TYPED
  }

  private final Trial trial;
  private final Spacing spacing;
  private final List<Edge> edges;
  private final ModelledType common;
  private final ModelledType[] types;
  private final int[] counts;
  private final int[] displacements;
  private final int[] offsets;
  private final GuardedBuffer buffer;

  BlockBuffer(Trial trial, boolean sends, Spacing spacing, List<Edge> edges) throws MPIException {
    this.trial = trial;
    this.spacing = spacing;
    this.edges = edges;
    int blocks = edges.size();
    int gaps = spacing == Spacing.REGULAR ? 0 : 1;
    int room = edges.stream().mapToInt(edge -> weight(edge) + gaps).sum() + gaps;
    boolean first = trial.spec().is("byRank") ? trial.peers().self() % 2 == 0 : sends;
    common = trial.type(first ? "shape" : "otherShape", room);
    types = new ModelledType[blocks];
    counts = new int[blocks];
    displacements = new int[blocks];
    offsets = new int[blocks];
    int end = spacing == Spacing.TYPED ? Long.BYTES : 0;
    int nextItem = gaps;
    for (int i : order()) {
      int weight = weight(edges.get(i));
      boolean typed = spacing == Spacing.TYPED;
      types[i] =
          typed ? trial.type(first == (i % 2 == 0) ? "shape" : "otherShape", weight) : common;
      counts[i] = weight * types[i].items(trial.elements());
      displacements[i] = nextItem;
      offsets[i] =
          typed ? Math.ceilDiv(end, Long.BYTES) * Long.BYTES : nextItem * common.map().extent();
      end = Math.max(end, offsets[i] + types[i].map().end(counts[i]));
      nextItem += counts[i] + gaps * (i % 2);
    }
    buffer = sends ? trial.input("send buffer", end) : trial.output("receive buffer", end);
  }

  /** Places the message of each edge that passes the test. */
  BlockBuffer holding(Predicate<Edge> test) {
    for (int i = 0; i < edges.size(); i++) {
      if (test.test(edges.get(i))) {
        buffer.put(types[i].map(), offsets[i], message(edges.get(i)));
      }
    }
    return this;
  }

  /** Expects each edge's message to arrive. */
  BlockBuffer awaiting() {
    for (int i = 0; i < edges.size(); i++) {
      if (!edges.get(i).equals(Edge.NONE)) {
        buffer.expect(types[i].map(), offsets[i], message(edges.get(i)));
      }
    }
    return this;
  }

  /** The buffer, counts, displacements and datatypes, as the call takes them. */
  List<Object> arguments() {
    return switch (spacing) {
      case REGULAR ->
          List.of(
              buffer.load(),
              counts.length == 0 ? common.items(trial.elements()) : counts[0],
              common.handle());
      case VARIED -> List.of(buffer.load(), counts, displacements, common.handle());
      case TYPED ->
          List.of(
              buffer.load(),
              counts,
              offsets,
              Stream.of(types).map(ModelledType::handle).toArray(Datatype[]::new));
    };
  }

  private List<Integer> order() {
    List<Integer> order = new ArrayList<>(IntStream.range(0, edges.size()).boxed().toList());
    if (spacing != Spacing.REGULAR) {
      Collections.shuffle(order, trial.random("order", edges));
    }
    return order;
  }

  /** How many times the case's number of elements travel on an edge. */
  private int weight(Edge edge) {
    boolean varied = trial.spec().choice("call", CollectiveCall.class).hasVariedBlocks();
    return varied ? trial.random("weight", edge).nextInt(3) : 1;
  }

  private long[] message(Edge edge) {
    return trial.message(edge, weight(edge) * trial.elements());
  }
}
