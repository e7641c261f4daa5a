package mpi.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/**
 * Native memory for the arguments of one call, kept for the next: fresh pages cost several times as
 * much as the copy into them.
 */
public final class Scratch implements AutoCloseable {
  private static final int SMALL_AREA_BYTES = 8192;
  private static final long MAX_KEPT_BYTES = 256L << 20;

  private final long smallArea = Memory.allocate(SMALL_AREA_BYTES);
  private final List<Block> blocks = new ArrayList<>();
  private long smallAreaUsed;
  private int blocksUsed;

  private record Block(long address, long bytes) {}

  /** Memory that holds whatever an earlier call left there. */
  public long allocate(long bytes) {
    if (bytes >= SMALL_AREA_BYTES - smallAreaUsed) {
      return nextBlock(bytes);
    }
    long address = smallArea + smallAreaUsed;
    smallAreaUsed += (bytes + 16) & -16;
    return address;
  }

  public long allocateZeroed(long bytes) {
    long address = allocate(bytes);
    Memory.clear(address, bytes);
    return address;
  }

  /** A C string in UTF-8. */
  public long string(String text) {
    byte[] bytes = (text + '\0').getBytes(UTF_8);
    long address = allocate(bytes.length);
    Primitive.BYTE.copyToNative(bytes, 0, address, bytes.length);
    return address;
  }

  /** Takes back everything that was allocated. */
  public void reset() {
    smallAreaUsed = 0;
    if (blocksUsed > 0) {
      blocksUsed = 0;
      keepAtMost(MAX_KEPT_BYTES);
    }
  }

  @Override
  public void close() {
    keepAtMost(-1);
    Memory.free(smallArea);
  }

  private long nextBlock(long bytes) {
    if (blocksUsed < blocks.size() && blocks.get(blocksUsed).bytes < bytes) {
      Memory.free(blocks.remove(blocksUsed).address);
    }
    if (blocksUsed == blocks.size() || blocks.get(blocksUsed).bytes < bytes) {
      blocks.add(blocksUsed, new Block(Memory.allocate(bytes), bytes));
    }
    return blocks.get(blocksUsed++).address;
  }

  private void keepAtMost(long bytes) {
    long room = bytes;
    for (int i = blocks.size() - 1; i >= 0; i--) {
      if (blocks.get(i).bytes <= room) {
        room -= blocks.get(i).bytes;
      } else {
        Memory.free(blocks.remove(i).address);
      }
    }
  }
}
