package org.jmpirun.gpu.ffi;

/** A block of device memory. It is freed once it is closed and no other process maps it. */
public final class DeviceAllocation implements AutoCloseable {
  private final DriverContext context;
  private final long handle;
  private final long bytes;
  private int exports;
  private volatile boolean closed;

  public DeviceAllocation(DriverContext context, long bytes, ExceptionFactory exceptions) {
    this.context = context;
    this.bytes = Math.max(1, bytes); // The drivers refuse empty blocks.
    handle =
        context
            .allocate(this.bytes)
            .orElseThrow(() -> exceptions.create(tooLittleMemory(context, bytes)));
  }

  /** A device pointer, or under OpenCL a memory object. */
  public long handle() {
    return handle;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Keeps the memory until {@link #endExport}: freeing what a peer still maps is undefined. */
  public synchronized void beginExport() {
    exports++;
  }

  public synchronized void endExport() {
    exports--;
    freeIfUnused();
  }

  @Override
  public synchronized void close() {
    closed = true;
    freeIfUnused();
  }

  private void freeIfUnused() {
    if (closed && exports == 0) {
      context.free(handle, bytes);
    }
  }

  private static String tooLittleMemory(DriverContext context, long bytes) {
    return "too little memory on %s: %d MiB wanted in one buffer, %d MiB free. %s"
        .formatted(
            context.place(),
            Math.ceilDiv(bytes, 1 << 20),
            context.freeMemory() >> 20,
            "Use smaller buffers, or fewer ranks on each device.");
  }
}
