package org.jmpirun.gpu.ffi;

/** A block of device memory. It is freed once it is closed and nobody holds it. */
public final class DeviceAllocation implements AutoCloseable {
  private final DriverContext context;
  private final long handle;
  private final long bytes;
  private int holds;
  private boolean freed;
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

  /** Keeps the memory until {@link #release}, for a peer that maps it or a call under way. */
  public synchronized void hold() {
    holds++;
  }

  public synchronized void release() {
    holds--;
    freeIfUnused();
  }

  @Override
  public synchronized void close() {
    closed = true;
    freeIfUnused();
  }

  private void freeIfUnused() {
    if (closed && holds == 0 && !freed) {
      freed = true;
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
