package mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import mpi.ffi.OpenRequests;
import mpi.ffi.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * What MPI goes on using after a non-blocking call returns. It stays alive until it is released,
 * even if the program drops every reference to it.
 */
final class Retained {
  /** The head of a ring of those that are held, and its lock. Hashing a new object is slow. */
  private static final Retained RING = new Retained();

  /**
   * Holds the first calling thread's latest ones instead, if they need no tending. Only that thread
   * fills a slot, so it needs no lock, which would be a fifth of a short exchange's time.
   */
  private static final @Nullable Retained[] SLOTS = new Retained[64];

  private static final int NO_SLOT = -1;
  private static int nextSlot;

  static {
    OpenRequests.countWith(new UnderWayCounter());
  }

  /** Leads to every buffer. Nearly always there is one, which then needs no list. */
  private @Nullable Object memory;

  /** The buffers that have an arena to hold or a stand-in to copy. */
  private List<UserBuffer> tended = List.of();

  private Retained previous = this;
  private Retained next = this;
  private @Nullable Scratch scratch;
  private @Nullable UserOperation operation;
  private int slot = NO_SLOT;
  private boolean underWay;

  /** Whether the call refuses buffers on the heap. */
  boolean nativeOnly;

  /** Lets every arena close, once MPI has ended. */
  static void releaseAllArenas() {
    synchronized (RING) {
      for (Retained held = RING.next; !held.equals(RING); held = held.next) {
        held.releaseArenas();
      }
    }
  }

  /** Keeps a buffer from the collector. */
  void keepReachable(Object buffer) {
    memory = memory == null ? buffer : List.of(memory, buffer);
  }

  /** Takes over a buffer that needs attention when the operation starts and completes. */
  void tend(UserBuffer buffer) {
    if (tended.isEmpty()) {
      tended = new ArrayList<>(2);
    }
    tended.add(buffer);
  }

  void add(UserOperation borrowed) {
    operation = borrowed;
  }

  /** Memory for stand-ins, counts and displacements, which lasts until the release. */
  Scratch scratch() {
    if (scratch == null) {
      scratch = new Scratch();
    }
    return scratch;
  }

  /** Notes that MPI has begun the operation. */
  void hold() {
    underWay = true;
    if (tended.isEmpty() && CallingThread.isFirst()) {
      nextSlot = (nextSlot + 1) % SLOTS.length;
      if (SLOTS[nextSlot] == null) {
        slot = nextSlot;
        SLOTS[slot] = this;
        return;
      }
    }
    synchronized (RING) {
      previous = RING;
      next = RING.next;
      next.previous = this;
      RING.next = this;
    }
  }

  /** Whether the program would notice if nobody looked for the operation's end. */
  boolean awaitsCompletion() {
    return underWay && !tended.isEmpty();
  }

  /** Readies the buffers for another start of a persistent request. */
  void restart() {
    if (underWay) {
      return;
    }
    for (int i = 0; i < tended.size(); i++) {
      UserBuffer buffer = tended.get(i);
      buffer.holdArena();
      if (buffer.needsStandIn()) {
        buffer.copyIn();
      }
    }
    underWay = true;
  }

  /** Hands the buffers back to the program, with what MPI wrote. */
  void complete() {
    for (int i = 0; i < tended.size() && underWay; i++) {
      if (tended.get(i).needsCopyBack()) {
        tended.get(i).copyBack(Long.MAX_VALUE);
      }
    }
    underWay = false;
    releaseArenas();
  }

  private void releaseArenas() {
    for (int i = 0; i < tended.size(); i++) {
      tended.get(i).releaseArena();
    }
  }

  /** Lets go of everything, and then throws what a user function threw meanwhile. */
  void release() throws MPIException {
    complete();
    if (slot != NO_SLOT) {
      SLOTS[slot] = null;
      slot = NO_SLOT;
    } else {
      synchronized (RING) {
        previous.next = next;
        next.previous = previous;
      }
    }
    if (scratch != null) {
      scratch.close();
    }
    if (operation != null) {
      operation.giveBack();
    }
  }

  // A class, since linking the first lambda would add to every program's start.
  private static final class UnderWayCounter implements IntSupplier {
    @Override
    public int getAsInt() {
      int count = 0;
      for (Retained held : SLOTS) {
        count += held != null && held.underWay ? 1 : 0;
      }
      synchronized (RING) {
        for (Retained held = RING.next; !held.equals(RING); held = held.next) {
          count += held.underWay ? 1 : 0;
        }
      }
      return count;
    }
  }
}
