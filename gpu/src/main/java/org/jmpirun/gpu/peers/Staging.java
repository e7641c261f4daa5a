package org.jmpirun.gpu.peers;

import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Host memory through which ranks hand each other bytes, in rounds. A rank has two outboxes and
 * uses them in turn, so it can fill one while the other is still being read.
 */
public interface Staging {

  /** A part of an outbox. */
  record Span(long offset, long bytes) {
    public static final Span NOTHING = new Span(0, 0);

    MemorySegment of(MemorySegment box) {
      return box.asSlice(offset, bytes);
    }
  }

  /** Who gets what in a round. Every rank must use the same. */
  interface Routing {
    Span between(int sender, int receiver);
  }

  /** All the memory, for pinning. */
  MemorySegment memory();

  /** The box that the next exchange sends from. */
  MemorySegment outbox();

  /** Returns what came from each rank. It may be read until the next exchange. */
  List<MemorySegment> exchange(Routing routing);
}
