package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Optional;
import org.jmpirun.gpu.peers.Peers;
import org.jmpirun.gpu.peers.SharedMemoryStaging;

/**
 * Makes sure that all ranks are in the same call before any data moves. Left unchecked, a
 * difference in count or type ends as a hang or as garbage.
 */
final class CallAgreement {
  /** How much of a rank's box in shared memory this uses; the rest is for the IPC back end. */
  static final int BYTES = 2 * Long.BYTES;

  private final Peers peers;
  private final Optional<SharedMemoryStaging> controlBoxes;
  private final MemorySegment extremes;

  CallAgreement(Peers peers, Optional<SharedMemoryStaging> controlBoxes) {
    this.peers = peers;
    this.controlBoxes = controlBoxes;
    extremes = peers.allocate(2 * BYTES);
  }

  /** Returns once all ranks have come, or throws on all of them if they differ. */
  void reach(long kind, long count) {
    if (controlBoxes.isPresent()) {
      inSharedMemory(controlBoxes.get(), kind, count);
    } else {
      byMessages(kind, count);
    }
  }

  /** Compares two ranks' kinds and counts, which lie at the start of the segments. */
  static void requireSame(int rank, MemorySegment call, int otherRank, MemorySegment other) {
    if (MemorySegment.mismatch(call, 0, BYTES, other, 0, BYTES) >= 0) {
      throw disagreement(rank, describe(call), otherRank, describe(other));
    }
  }

  private void inSharedMemory(SharedMemoryStaging boxes, long kind, long count) {
    Peers.bytes(boxes.outbox()).putLong(kind).putLong(count);
    boxes.publish();
    for (int rank = 1; rank < peers.size(); rank++) {
      requireSame(0, boxes.published(0), rank, boxes.published(rank));
    }
  }

  /** All are equal if the maximum is also the minimum, which scales better than gathering. */
  private void byMessages(long kind, long count) {
    Peers.bytes(extremes).putLong(kind).putLong(-kind).putLong(count).putLong(-count);
    peers.maximize(extremes, "all ranks to make the same call");
    LongBuffer result = Peers.bytes(extremes).asLongBuffer();
    if (result.get(0) != -result.get(1) || result.get(2) != -result.get(3)) {
      List<String> calls = peers.gather(CallSignature.describe(kind, count));
      String other =
          calls.stream().filter(c -> !c.equals(calls.getFirst())).findFirst().orElseThrow();
      throw disagreement(0, calls.getFirst(), calls.indexOf(other), other);
    }
  }

  private static String describe(MemorySegment box) {
    ByteBuffer words = Peers.bytes(box);
    return CallSignature.describe(words.getLong(), words.getLong());
  }

  private static GpuException disagreement(int rank, String call, int otherRank, String other) {
    return new GpuException(
        "ranks disagree: rank %d %s, but rank %d %s. Make their calls match."
            .formatted(rank, call, otherRank, other));
  }
}
