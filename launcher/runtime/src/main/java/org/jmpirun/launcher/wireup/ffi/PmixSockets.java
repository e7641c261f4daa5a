package org.jmpirun.launcher.wireup.ffi;

import java.io.File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.base.ffi.NativeLibrary;

/** Sets two options that libpmix lacks on its sockets, which are found by their port. */
public final class PmixSockets implements AutoCloseable {
  private static final Duration SILENCE_IGNORED = Duration.ofHours(8);
  private static final Duration SHORT_JOB = Duration.ofSeconds(3);
  private static final long PAUSE_NANOS = 2_000_000;
  private static final long PAUSE_NANOS_PER_CLIENT = 100_000;

  private static final int AF_INET = 2;
  private static final int SOCKADDR_IN_BYTES = 16;
  private static final int IPPROTO_TCP = 6;
  private static final int TCP_DEFER_ACCEPT = 9;
  private static final int TCP_QUICKACK = 12;

  private final CFunction getsockname = NativeLibrary.libc().function("getsockname");
  private final CFunction setsockopt = NativeLibrary.libc().function("setsockopt");
  private final AtomicInteger clients = new AtomicInteger();
  private final int localRanks;
  private final ThreadOwner threads;
  private volatile int port;
  private volatile boolean closed;
  private int openFences;

  public PmixSockets(int localRanks, ThreadOwner threads) {
    this.threads = threads;
    this.localRanks = localRanks;
  }

  /** Takes the port from a server's address, such as {@code name.0;tcp4://127.0.0.1:4711}. */
  public void serverIsAt(String uri) {
    if (port == 0) {
      port = Integer.parseInt(uri.substring(uri.lastIndexOf(':') + 1));
      // libpmix serves nobody while it waits for a new connection's first words.
      try (CMemory memory = new CMemory()) {
        set(descriptors(), TCP_DEFER_ACCEPT, integer(memory, (int) SILENCE_IGNORED.toSeconds()));
      }
    }
  }

  /** No rank can finalize before all have connected. */
  public void clientConnected() {
    if (clients.incrementAndGet() == localRanks) {
      threads.startThread("quick-acks", this::acknowledgeQuickly);
    }
  }

  /** Ranks that wait for other hosts are not finalizing, so their host need not keep busy. */
  public synchronized void fenceBegan() {
    openFences++;
  }

  public synchronized void fenceEnded() {
    openFences--;
    notifyAll();
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  /**
   * In {@code MPI_Finalize} a client sends two messages in a row, and Nagle's rule holds the second
   * for the 40 ms that our kernel delays its acknowledgement. libpmix tells us of neither and
   * TCP_QUICKACK doesn't last, so it is set again and again while the job is short enough to gain.
   */
  private void acknowledgeQuickly() {
    long start = System.nanoTime();
    List<Integer> sockets = descriptors();
    try (CMemory memory = new CMemory()) {
      long on = integer(memory, 1);
      while (!closed && System.nanoTime() - start < SHORT_JOB.toNanos()) {
        // A number that has since passed to another file does no harm: the option is only a hint.
        set(sockets, TCP_QUICKACK, on);
        LockSupport.parkNanos(PAUSE_NANOS + localRanks * PAUSE_NANOS_PER_CLIENT);
        awaitFences();
      }
    }
  }

  private synchronized void awaitFences() {
    Threads.await(this, () -> closed || openFences == 0, SHORT_JOB.toMillis());
  }

  private static long integer(CMemory memory, int value) {
    long address = memory.allocate(Integer.BYTES);
    CMemory.view(address, Integer.BYTES).putInt(value);
    return address;
  }

  private void set(List<Integer> sockets, int option, long value) {
    for (int socket : sockets) {
      setsockopt.call(socket, IPPROTO_TCP, option, value, Integer.BYTES);
    }
  }

  private List<Integer> descriptors() {
    List<Integer> sockets = new ArrayList<>();
    String[] open = Objects.requireNonNullElse(new File("/proc/self/fd").list(), new String[0]);
    try (CMemory memory = new CMemory()) {
      long address = memory.allocate(SOCKADDR_IN_BYTES);
      long length = memory.allocate(Integer.BYTES);
      ByteBuffer room = CMemory.view(length, Integer.BYTES);
      for (String name : open) {
        int descriptor = Integer.parseInt(name);
        room.putInt(0, SOCKADDR_IN_BYTES);
        if (getsockname.callInt(descriptor, address, length) == 0 && isServers(address)) {
          sockets.add(descriptor);
        }
      }
    }
    return sockets;
  }

  private boolean isServers(long address) {
    ByteBuffer fields = CMemory.view(address, SOCKADDR_IN_BYTES);
    return fields.getShort() == AF_INET && fields.order(ByteOrder.BIG_ENDIAN).getChar() == port;
  }
}
