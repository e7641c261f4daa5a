package org.jmpirun.e2e.oracle.cases;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jmpirun.e2e.oracle.model.Element;

/** Deals each axis's values from a shuffled deck, so that none repeats before all have come. */
final class Dealer {
  /**
   * Bytes at which something changes: the bands of the tuning files, the libraries' own choices of
   * algorithm, and their transports' eager limits.
   */
  private static final List<Integer> EDGES =
      List.of(256, 1024, 2048, 4096, 8192, 11 << 10, 13 << 10, 16 << 10, 32 << 10, 64 << 10);

  /** Below and above the number of ranks, and past the widths of vector instructions. */
  private static final List<Integer> FEW = List.of(0, 1, 2, 3, 6, 7, 12, 35, 67, 134);

  private static final int LARGE_BYTES = 600_000;

  private final Map<List<?>, Deque<Object>> decks = new HashMap<>();
  private final Random random;

  Dealer(long seed) {
    random = new Random(seed);
  }

  /** The next value. Each axis has a deck of its own for each list of values. */
  @SuppressWarnings("unchecked")
  <T> T deal(String axis, List<T> values) {
    Deque<Object> deck = decks.computeIfAbsent(List.of(axis, values), _ -> new ArrayDeque<>());
    if (deck.isEmpty()) {
      List<T> shuffled = new ArrayList<>(values);
      Collections.shuffle(shuffled, random);
      deck.addAll(shuffled);
    }
    return (T) deck.pop();
  }

  <E extends Enum<E>> E deal(String axis, Class<E> values) {
    return deal(axis, List.of(values.getEnumConstants()));
  }

  boolean flip(String axis) {
    return deal(axis, List.of(false, true));
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** A number of ranks. The whole world comes most often, since its layout is the job's. */
  int ranks(String axis, int least, int world) {
    return Math.min(world, deal(axis, IntStream.rangeClosed(least, world + 2).boxed().toList()));
  }

  /** A number of elements: a few, just below, at or above an edge, or past all edges. */
  int elements(String axis, Element element) {
    int index = deal(axis, IntStream.rangeClosed(-2 * FEW.size(), EDGES.size()).boxed().toList());
    if (index < 0) {
      return FEW.get(Math.floorMod(index, FEW.size()));
    }
    int bytes = index < EDGES.size() ? EDGES.get(index) : LARGE_BYTES;
    return bytes / Math.max(element.size(), bytes == LARGE_BYTES ? 4 : 1)
        + deal(axis + index, List.of(-1, 0, 1));
  }

  /** Gives a case two shapes for one message, which are the same in half of the cases. */
  void shapes(String axis, Case made, boolean mayDiffer) {
    Shape shape = flip(axis + " plain") ? Shape.PLAIN : deal(axis + " shape", Shape.class);
    boolean differ = mayDiffer && flip(axis + " differ");
    made.with("shape", shape)
        .with("otherShape", differ ? deal(axis + " other", Shape.class) : shape);
  }
}
