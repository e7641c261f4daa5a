package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import org.jmpirun.gpu.ffi.DriverContext;
import org.jmpirun.gpu.ffi.HostMemory;

/** Host memory that CUDA and HIP copy at the bus's full speed. Under OpenCL it is ordinary. */
public final class PinnedMemory implements AutoCloseable {
  private final MemorySegment segment;
  private final OpenResources.Lease lease;

  PinnedMemory(Device device, long bytes) {
    DriverContext context = device.context();
    HostMemory memory = new HostMemory();
    segment = memory.allocate(bytes);
    Runnable unpin = context.pin(segment.address(), bytes);
    lease =
        device
            .resources()
            .add(
                "pinned memory",
                () -> {
                  unpin.run();
                  memory.close();
                });
  }

  public MemorySegment segment() {
    return segment;
  }

  @Override
  public void close() {
    lease.end();
  }
}
