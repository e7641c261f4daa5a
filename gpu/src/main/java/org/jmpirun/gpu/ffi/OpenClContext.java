package org.jmpirun.gpu.ffi;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** An OpenCL 1.2 context of one device. */
final class OpenClContext implements DriverContext {
  private static final int READ_WRITE = 1;
  private static final int QUEUE_PROFILING = 2;
  private static final int DEVICE_ALIGNMENT_BITS = 0x1019;
  private static final int EVENT_STATUS = 0x11D3;
  private static final int COMMAND_END_TIME = 0x1283;
  private static final int KERNEL_LARGEST_GROUP = 0x11B0;

  private final OpenCl cl;
  private final long device;
  private final long context;
  private final long largestBuffer;
  private final long alignment;
  private final OpenClCompiler compiler;

  /** Counted here because drivers hand out more than they have, and page it through the host. */
  private final AtomicLong free;

  OpenClContext(OpenCl cl, long device, DeviceProperties properties) {
    this.cl = cl;
    this.device = device;
    try (CallMemory scratch = new CallMemory()) {
      context = cl.create("clCreateContext", 0, 1, scratch.ofLongs(device), 0, 0);
    }
    largestBuffer = properties.largestBuffer();
    alignment = cl.number("clGetDeviceInfo", device, DEVICE_ALIGNMENT_BITS) / Byte.SIZE;
    free = new AtomicLong(properties.memoryBytes());
    compiler = new OpenClCompiler(cl, context, device);
  }

  @Override
  public String place() {
    return cl.place();
  }

  @Override
  public long freeMemory() {
    return free.get();
  }

  @Override
  public OptionalLong allocate(long bytes) {
    if (bytes > free.get()) {
      return OptionalLong.empty();
    }
    if (bytes > largestBuffer) {
      throw cl.library()
          .failure(
              "OpenCL's largest buffer on %s has %d MiB, but %d MiB are wanted. Use several buffers."
                  .formatted(place(), largestBuffer >> 20, Math.ceilDiv(bytes, 1 << 20)));
    }
    long memory = cl.create("clCreateBuffer", context, READ_WRITE, bytes, 0);
    free.addAndGet(-bytes);
    return OptionalLong.of(memory);
  }

  @Override
  public void free(long memory, long bytes) {
    cl.call("clReleaseMemObject", memory);
    free.addAndGet(bytes);
  }

  /** OpenCL can't pin memory that it did not allocate. */
  @Override
  public Runnable pin(long address, long bytes) {
    return () -> {};
  }

  @Override
  public long createStream() {
    return cl.create("clCreateCommandQueue", context, device, QUEUE_PROFILING);
  }

  @Override
  public void synchronize(long stream) {
    cl.call("clFinish", stream);
  }

  @Override
  public void destroyStream(long stream) {
    synchronize(stream);
    cl.call("clReleaseCommandQueue", stream);
  }

  @Override
  public long recordEvent(long stream) {
    long event =
        CallMemory.number(out -> cl.call("clEnqueueMarkerWithWaitList", stream, 0, 0, out));
    cl.call("clFlush", stream);
    return event;
  }

  /** The status is 0 for a complete command, and an error code for a failed one. */
  @Override
  public boolean hasHappened(long event) {
    int status = (int) cl.number("clGetEventInfo", event, EVENT_STATUS);
    cl.check("the work before an event", Math.min(status, 0));
    return status == 0;
  }

  @Override
  public void awaitEvent(long event) {
    try (CallMemory scratch = new CallMemory()) {
      cl.call("clWaitForEvents", 1, scratch.ofLongs(event));
    }
  }

  @Override
  public void queueWait(long stream, long event) {
    try (CallMemory scratch = new CallMemory()) {
      cl.call("clEnqueueBarrierWithWaitList", stream, 1, scratch.ofLongs(event), 0);
    }
  }

  @Override
  public long nanosBetween(long start, long end) {
    return cl.number("clGetEventProfilingInfo", end, COMMAND_END_TIME)
        - cl.number("clGetEventProfilingInfo", start, COMMAND_END_TIME);
  }

  @Override
  public void destroyEvent(long event) {
    cl.call("clReleaseEvent", event);
  }

  @Override
  public void upload(long stream, long hostAddress, DeviceRegion to) {
    cl.call(
        "clEnqueueWriteBuffer",
        stream,
        memory(to),
        0,
        to.offset(),
        to.bytes(),
        hostAddress,
        0,
        0,
        0);
  }

  @Override
  public void download(long stream, DeviceRegion from, long hostAddress) {
    cl.call(
        "clEnqueueReadBuffer",
        stream,
        memory(from),
        0,
        from.offset(),
        from.bytes(),
        hostAddress,
        0,
        0,
        0);
  }

  @Override
  public void copy(long stream, DeviceRegion from, DeviceRegion to) {
    cl.call(
        "clEnqueueCopyBuffer",
        stream,
        memory(from),
        memory(to),
        from.offset(),
        to.offset(),
        to.bytes(),
        0,
        0,
        0);
  }

  @Override
  public void clear(long stream, DeviceRegion region) {
    long patternBytes = Long.lowestOneBit(region.offset() | region.bytes() | Long.BYTES);
    try (CallMemory scratch = new CallMemory()) {
      cl.call(
          "clEnqueueFillBuffer",
          stream,
          memory(region),
          scratch.ofLongs(0),
          patternBytes,
          region.offset(),
          region.bytes(),
          0,
          0,
          0);
    }
  }

  @Override
  public KernelBinary compile(Path source, List<String> options) {
    return DriverLibrary.keepingSignals(() -> compiler.compile(source, options));
  }

  @Override
  public long load(KernelBinary binary) {
    return DriverLibrary.keepingSignals(() -> compiler.load(binary));
  }

  @Override
  public void unload(long module, Collection<Long> functions) {
    functions.forEach(function -> cl.call("clReleaseKernel", function));
    cl.call("clReleaseProgram", module);
  }

  @Override
  public OptionalLong function(long module, String name) {
    return compiler.kernelNames(module).contains(name)
        ? OptionalLong.of(compiler.createKernel(module, name))
        : OptionalLong.empty();
  }

  @Override
  public int largestGroup(long function) {
    return (int) cl.number("clGetKernelWorkGroupInfo", function, device, KERNEL_LARGEST_GROUP);
  }

  /** Synchronized because a kernel object holds its arguments until it is queued. */
  @Override
  public synchronized void launch(
      long stream,
      long function,
      int dimensions,
      long[] groups,
      int[] group,
      List<Object> arguments) {
    long[] extents = {group[0], group[1], group[2]};
    long[] items = {groups[0] * group[0], groups[1] * group[1], groups[2] * group[2]};
    try (CallMemory scratch = new CallMemory();
        OpenClSlices slices = new OpenClSlices(cl, context, alignment, stream, arguments)) {
      for (int i = 0; i < arguments.size(); i++) {
        if (arguments.get(i) instanceof byte[] value) {
          cl.call("clSetKernelArg", function, i, value.length, scratch.of(value));
        } else {
          long memory = slices.memoryOf((DeviceRegion) arguments.get(i));
          cl.call("clSetKernelArg", function, i, Long.BYTES, scratch.ofLongs(memory));
        }
      }
      cl.call(
          "clEnqueueNDRangeKernel",
          stream,
          function,
          dimensions,
          0,
          scratch.ofLongs(items),
          scratch.ofLongs(extents),
          0,
          0,
          0);
      slices.copyBack();
    }
    cl.call("clFlush", stream);
  }

  @Override
  public void close() {
    cl.call("clReleaseContext", context);
  }

  private static long memory(DeviceRegion region) {
    return region.allocation().handle();
  }
}
