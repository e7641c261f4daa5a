package org.jmpirun.e2e.oracle.ranks;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;

/**
 * A mapped file in which each rank notes the case that it is in. It outlives a crash, and needs no
 * MPI call and no output.
 */
public final class Progress {
  private static final int MAX_RANKS = 64;
  private static final VarHandle INTS =
      MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());

  private final ByteBuffer slots;

  public Progress(Path folder) throws IOException {
    try (FileChannel file =
        FileChannel.open(
            folder.resolve("progress"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      slots = file.map(FileChannel.MapMode.READ_WRITE, 0, 2L * MAX_RANKS * Integer.BYTES);
    }
  }

  /** The number, from 1, of the latest case that any rank has begun. */
  public int latestCase() {
    return IntStream.range(0, MAX_RANKS).map(this::get).max().orElseThrow();
  }

  void begin(int rank, int number) {
    set(MAX_RANKS + rank, 0);
    set(rank, number);
  }

  void enterBarrier(int rank) {
    set(MAX_RANKS + rank, 1);
  }

  /** Holds until the rank begins another case, which it does only when all have ended this one. */
  boolean hasEnteredBarrier(int rank) {
    return get(rank) == latestCase() && get(MAX_RANKS + rank) == 1;
  }

  private int get(int slot) {
    return (int) INTS.getVolatile(slots, slot * Integer.BYTES);
  }

  private void set(int slot, int value) {
    INTS.setVolatile(slots, slot * Integer.BYTES, value);
  }
}
