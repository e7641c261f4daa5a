package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.jmpirun.base.ffi.CMemory;

/**
 * Lets one thread wait for descriptors, and others wake it. No thread may stay in a blocking call
 * instead: HotSpot delays its exit by 300 ms for a thread in native code.
 */
public final class Poller implements AutoCloseable {
  public static final int FOREVER = -1;

  private static final short POLLIN = 1;
  private static final short POLLOUT = 4;
  private static final int ENTRY_BYTES = 8;
  private static final int WANTED = 4;
  private static final int FOUND = 6;

  private final Descriptor wakeUps;
  private boolean closed;

  public Poller() throws IOException {
    wakeUps = new Descriptor(Libc.checked("eventfd", 0, Libc.O_CLOEXEC | Libc.O_NONBLOCK));
  }

  /**
   * Returns which descriptors are ready or have ended, numbered through the readers and then the
   * writers. It returns none at the time limit and after {@link #wake}.
   */
  public BitSet await(List<Descriptor> readers, List<Descriptor> writers, int millis) {
    int count = readers.size() + writers.size();
    try (CMemory memory = new CMemory()) {
      long address = memory.allocate((count + 1L) * ENTRY_BYTES);
      ByteBuffer entries = CMemory.view(address, (count + 1L) * ENTRY_BYTES);
      for (int i = 0; i < readers.size(); i++) {
        set(entries, i, readers.get(i), POLLIN);
      }
      for (int i = 0; i < writers.size(); i++) {
        set(entries, readers.size() + i, writers.get(i), POLLOUT);
      }
      set(entries, count, wakeUps, POLLIN);
      Libc.call("poll", address, count + 1, millis);
      BitSet ready = new BitSet();
      for (int i = 0; i <= count; i++) {
        ready.set(i, entries.getShort(i * ENTRY_BYTES + FOUND) != 0);
      }
      if (ready.get(count)) {
        Libc.call("eventfd_read", wakeUps.number(), address);
        ready.clear(count);
      }
      return ready;
    }
  }

  /** Ends the current wait, or else the next. */
  public synchronized void wake() {
    if (!closed) {
      Libc.call("eventfd_write", wakeUps.number(), 1);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    wakeUps.close();
  }

  static void awaitRoom(Descriptor writer) {
    try (CMemory memory = new CMemory()) {
      long entry = memory.allocate(ENTRY_BYTES);
      set(CMemory.view(entry, ENTRY_BYTES), 0, writer, POLLOUT);
      Libc.call("poll", entry, 1, FOREVER);
    }
  }

  private static void set(ByteBuffer entries, int index, Descriptor descriptor, short wanted) {
    entries.putInt(index * ENTRY_BYTES, descriptor.number());
    entries.putShort(index * ENTRY_BYTES + WANTED, wanted);
  }
}
