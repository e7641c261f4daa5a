package org.jmpirun.gpu.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.LongConsumer;

/** Blocking copies between a device and any host memory, Java arrays included. */
public final class HostCopies {
  /** Arrays move, so they travel through native memory; a piece of this size stays in cache. */
  private static final long PIECE_BYTES = 1 << 20;

  private HostCopies() {}

  public static void upload(
      DriverContext context, long stream, MemorySegment from, DeviceRegion to) {
    if (from.isNative() && to.bytes() > 0) {
      transfer(from, address -> context.upload(stream, address, to), context, stream);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bounce = arena.allocate(Math.min(PIECE_BYTES, to.bytes()));
      for (long done = 0; done < to.bytes(); done += PIECE_BYTES) {
        long size = Math.min(PIECE_BYTES, to.bytes() - done);
        MemorySegment.copy(from, done, bounce, 0, size);
        upload(context, stream, bounce, to.slice(done, size));
      }
    }
  }

  public static void download(
      DriverContext context, long stream, DeviceRegion from, MemorySegment to) {
    if (to.isReadOnly()) {
      throw new IllegalArgumentException("can't read into a read-only segment");
    }
    if (to.isNative() && from.bytes() > 0) {
      transfer(to, address -> context.download(stream, from, address), context, stream);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment bounce = arena.allocate(Math.min(PIECE_BYTES, from.bytes()));
      for (long done = 0; done < from.bytes(); done += PIECE_BYTES) {
        long size = Math.min(PIECE_BYTES, from.bytes() - done);
        download(context, stream, from.slice(done, size), bounce);
        MemorySegment.copy(bounce, 0, to, done, size);
      }
    }
  }

  private static void transfer(
      MemorySegment segment, LongConsumer copy, DriverContext context, long stream) {
    if (!segment.scope().isAlive()) {
      throw new IllegalStateException("the segment's arena is closed");
    }
    try {
      copy.accept(segment.address());
      context.synchronize(stream);
    } finally {
      Reference.reachabilityFence(segment);
    }
  }
}
