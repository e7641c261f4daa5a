package org.jmpirun.launcher.recorder;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The bytes that a rank sent to each peer. They are packed, since the head holds 16 million such
 * figures after an all-to-all of 4,096 ranks.
 *
 * @param packed an int and a long for each peer that was sent anything
 */
@SuppressWarnings("ArrayRecordComponent")
public record PeerBytes(byte[] packed) {
  private static final int ENTRY_BYTES = Integer.BYTES + Long.BYTES;

  public static PeerBytes of(long... bytesByRank) {
    int peers = (int) Arrays.stream(bytesByRank).filter(bytes -> bytes != 0).count();
    ByteBuffer packed = ByteBuffer.allocate(peers * ENTRY_BYTES);
    for (int rank = 0; rank < bytesByRank.length; rank++) {
      if (bytesByRank[rank] != 0) {
        packed.putInt(rank).putLong(bytesByRank[rank]);
      }
    }
    return new PeerBytes(packed.array());
  }

  public int peerCount() {
    return packed.length / ENTRY_BYTES;
  }

  /** The world rank of a peer. Peers are in ascending order. */
  public int rank(int peer) {
    return ByteBuffer.wrap(packed).getInt(peer * ENTRY_BYTES);
  }

  public long bytes(int peer) {
    return ByteBuffer.wrap(packed).getLong(peer * ENTRY_BYTES + Integer.BYTES);
  }
}
