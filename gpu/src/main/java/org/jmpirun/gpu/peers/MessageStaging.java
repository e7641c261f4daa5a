package org.jmpirun.gpu.peers;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Request;
import org.jmpirun.gpu.peers.Staging.Routing;
import org.jmpirun.gpu.peers.Staging.Span;

/** Staging in private memory, with an MPI message for each pair of ranks. */
public final class MessageStaging implements Staging {
  private static final int INBOX = 2;

  private final Peers peers;
  private final long partBytes;
  private final MemorySegment memory;
  private int turn;

  public MessageStaging(Peers peers, long partBytes) {
    this.peers = peers;
    this.partBytes = partBytes;
    memory = peers.allocate((INBOX + 1) * partBytes * peers.size());
  }

  @Override
  public MemorySegment memory() {
    return memory;
  }

  @Override
  public MemorySegment outbox() {
    return box(turn);
  }

  @Override
  public List<MemorySegment> exchange(Routing routing) {
    int self = peers.rank();
    MemorySegment[] arrived = new MemorySegment[peers.size()];
    arrived[self] = routing.between(self, self).of(outbox());
    List<Request> requests = new ArrayList<>();
    // Each rank starts with another neighbour, so that they don't all send to one at once.
    for (int step = 1; step < peers.size(); step++) {
      int from = Math.floorMod(self - step, peers.size());
      arrived[from] = box(INBOX).asSlice(from * partBytes, routing.between(from, self).bytes());
      if (arrived[from].byteSize() > 0) {
        requests.add(peers.receive(arrived[from], from, Peers.DATA_TAG));
      }
      int to = (self + step) % peers.size();
      Span span = routing.between(self, to);
      if (span.bytes() > 0) {
        requests.add(peers.send(span.of(outbox()), to, Peers.DATA_TAG));
      }
    }
    peers.await("the other ranks' data", requests);
    turn ^= 1;
    return Arrays.asList(arrived);
  }

  private MemorySegment box(int index) {
    long bytes = partBytes * peers.size();
    return memory.asSlice(index * bytes, bytes);
  }
}
