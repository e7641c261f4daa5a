package org.jmpirun.gpu.ffi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The memory objects for the buffers of one launch. OpenCL has no pointer into a buffer, so a slice
 * becomes a sub-buffer or, where its start is not aligned for that, a copy on the device.
 */
final class OpenClSlices implements AutoCloseable {
  private static final int READ_WRITE = 1;
  private static final int CREATE_REGION = 0x1220;

  private final OpenCl cl;
  private final long context;
  private final long alignment;
  private final long stream;
  private final List<DeviceRegion> regions;
  private final Map<DeviceRegion, Long> made = new HashMap<>();

  OpenClSlices(OpenCl cl, long context, long alignment, long stream, List<Object> arguments) {
    this.cl = cl;
    this.context = context;
    this.alignment = alignment;
    this.stream = stream;
    regions =
        arguments.stream()
            .filter(DeviceRegion.class::isInstance)
            .map(DeviceRegion.class::cast)
            .toList();
  }

  long memoryOf(DeviceRegion region) {
    // A kernel must not get both a buffer and its sub-buffer, even to use other parts of it.
    boolean sliced =
        regions.stream()
            .anyMatch(other -> other.allocation() == region.allocation() && other.offset() != 0);
    if (!sliced || region.bytes() == 0) {
      return region.allocation().handle();
    }
    if (regions.stream().anyMatch(other -> other.overlaps(region) && !other.equals(region))) {
      throw new IllegalArgumentException(
          "under OpenCL, a kernel can't take slices that overlap in part."
              + " Pass one buffer that covers them, and offsets.");
    }
    Long known = made.get(region);
    return known != null ? known : make(region);
  }

  /** Queues the return of what the kernel wrote into copies. */
  void copyBack() {
    made.forEach(
        (region, memory) -> {
          if (isCopied(region)) {
            copy(memory, 0, region.allocation().handle(), region.offset(), region.bytes());
          }
        });
  }

  /** The driver keeps each until the queued work is done with it. */
  @Override
  public void close() {
    made.values().forEach(memory -> cl.call("clReleaseMemObject", memory));
  }

  private long make(DeviceRegion region) {
    long whole = region.allocation().handle();
    if (isCopied(region)) {
      long memory = cl.create("clCreateBuffer", context, READ_WRITE, region.bytes(), 0);
      made.put(region, memory);
      copy(whole, region.offset(), memory, 0, region.bytes());
      return memory;
    }
    try (CallMemory scratch = new CallMemory()) {
      long bounds = scratch.ofLongs(region.offset(), region.bytes());
      long memory = cl.create("clCreateSubBuffer", whole, READ_WRITE, CREATE_REGION, bounds);
      made.put(region, memory);
      return memory;
    }
  }

  private boolean isCopied(DeviceRegion region) {
    return region.offset() % alignment != 0;
  }

  private void copy(long from, long fromOffset, long to, long toOffset, long bytes) {
    cl.call("clEnqueueCopyBuffer", stream, from, to, fromOffset, toOffset, bytes, 0, 0, 0);
  }
}
