package org.jmpirun.e2e.oracle.ranks;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import org.jmpirun.e2e.oracle.cases.WindowKind;

/**
 * A window of the case's kind whose memory is watched. In some cases, ranks differ in the size of
 * their parts or in their displacement units.
 */
final class TestWindow {
  /** The data lies so far into the window, which is a multiple of every unit. */
  static final int LEAD = 48;

  private final Trial trial;
  private final WindowKind kind;
  private final Win win;
  private final GuardedBuffer memory;
  private final long[] addresses;

  TestWindow(Trial trial, int dataBytes) throws MPIException {
    this.trial = trial;
    kind = trial.spec().choice("window", WindowKind.class);
    Peers peers = trial.peers();
    addresses = new long[peers.size()];
    int bytes = LEAD + Math.ceilDiv(dataBytes, Long.BYTES) * Long.BYTES;
    bytes += trial.spec().is("unevenSizes") ? Long.BYTES * peers.rank() : 0;
    if (kind == WindowKind.ALLOCATED || kind == WindowKind.SHARED) {
      int flavor = kind == WindowKind.SHARED ? Win.FLAVOR_SHARED : Win.FLAVOR_PRIVATE;
      win = new Win((long) bytes, unit(peers.rank()), MPI.INFO_NULL, peers.comm(), flavor);
      MemorySegment own = win.getMemory();
      memory = new GuardedBuffer("window", own, 0, bytes, own, peers.self());
      return;
    }
    memory = trial.output("window", bytes);
    MemorySegment own =
        memory.load() instanceof Buffer direct
            ? MemorySegment.ofBuffer(direct)
            : (MemorySegment) memory.load();
    if (kind == WindowKind.CREATED) {
      win = new Win(own, bytes, unit(peers.rank()), MPI.INFO_NULL, peers.comm());
    } else {
      win = new Win(MPI.INFO_NULL, peers.comm());
      win.attach(own, bytes);
      peers.comm().allGather(new long[] {own.address()}, 1, MPI.LONG, addresses, 1, MPI.LONG);
    }
  }

  Win win() {
    return win;
  }

  GuardedBuffer memory() {
    return memory;
  }

  /** Where a rank's data lies. Only the overloads for segments take a long. */
  Number displacement(int rank) {
    if (kind == WindowKind.DYNAMIC) {
      return addresses[rank] + LEAD;
    }
    return LEAD / unit(rank);
  }

  /** Reads or writes the rank's own memory, under a lock as the separate memory model needs. */
  void locally(Runnable access) throws MPIException {
    trial.peers().comm().barrier();
    win.lock(MPI.LOCK_EXCLUSIVE, trial.peers().rank(), 0);
    access.run();
    win.unlock(trial.peers().rank());
    trial.peers().comm().barrier();
  }

  /** Checks the memory, which may be gone afterwards, and frees the window. */
  void checkAndFree() throws MPIException {
    locally(() -> memory.difference().ifPresent(trial::fault));
    win.free();
  }

  private int unit(int rank) {
    return trial.spec().number(rank % 2 == 0 ? "unit" : "otherUnit");
  }
}
