package org.jmpirun.gpu.peers;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jmpirun.gpu.ffi.HostMemory;
import org.jmpirun.gpu.ffi.HostMemory.AnonymousFile;
import org.jmpirun.gpu.peers.Staging.Routing;

/** Staging for the ranks of one host, who read each other's outboxes where they lie. */
public final class SharedMemoryStaging implements Staging, AutoCloseable {
  /** Each rank's count of rounds has two cache lines, since processors fetch them in pairs. */
  private static final long COUNTER_BYTES = 128;

  private final Peers peers;
  private final HostMemory mapping;
  private final MemorySegment memory;
  private final long boxBytes;
  private long rounds;

  private SharedMemoryStaging(
      Peers peers, HostMemory mapping, MemorySegment memory, long boxBytes) {
    this.peers = peers;
    this.mapping = mapping;
    this.memory = memory;
    this.boxBytes = boxBytes;
  }

  /** Called by all ranks; empty on all unless all can map the memory. */
  public static Optional<SharedMemoryStaging> create(Peers peers, long leastBytes) {
    long boxBytes = Math.ceilDiv(leastBytes, COUNTER_BYTES) * COUNTER_BYTES;
    String ownTag = "jmpirun-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    HostMemory mapping = new HostMemory();
    Optional<SharedMemoryStaging> boxes = Optional.empty();
    try (AnonymousFile file = AnonymousFile.create(ownTag)) {
      String[] first = peers.gather(file.path() + " " + ownTag).getFirst().split(" ", 2);
      long bytes = peers.size() * (COUNTER_BYTES + 2 * boxBytes);
      Optional<MemorySegment> mapped = mapping.map(first[0], first[1], bytes);
      if (!peers.gather(Boolean.toString(mapped.isPresent())).contains("false")) {
        boxes = mapped.map(memory -> new SharedMemoryStaging(peers, mapping, memory, boxBytes));
      }
      return boxes;
    } finally {
      if (boxes.isEmpty()) {
        mapping.close();
      }
    }
  }

  @Override
  public MemorySegment memory() {
    return memory;
  }

  @Override
  public MemorySegment outbox() {
    return box(peers.rank(), rounds);
  }

  @Override
  public List<MemorySegment> exchange(Routing routing) {
    publish();
    return IntStream.range(0, peers.size())
        .mapToObj(from -> routing.between(from, peers.rank()).of(published(from)))
        .toList();
  }

  /** Shows this rank's outbox to the others, and waits until all have shown theirs. */
  public void publish() {
    rounds++;
    HostMemory.writeRelease(memory, peers.rank() * COUNTER_BYTES, rounds);
    peers.await(() -> "rank " + firstLate(), () -> firstLate() == peers.size());
  }

  /** A rank's box of the latest round. */
  public MemorySegment published(int rank) {
    return box(rank, rounds - 1);
  }

  @Override
  public void close() {
    mapping.close();
  }

  private int firstLate() {
    int rank = 0;
    while (rank < peers.size() && HostMemory.readAcquire(memory, rank * COUNTER_BYTES) >= rounds) {
      rank++;
    }
    return rank;
  }

  private MemorySegment box(int rank, long round) {
    long index = 2L * rank + round % 2;
    return memory.asSlice(peers.size() * COUNTER_BYTES + index * boxBytes, boxBytes);
  }
}
