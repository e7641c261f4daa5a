package org.jmpirun.gpu.ffi;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import mpi.ffi.NativeFunction;
import org.jmpirun.gpu.ffi.CudaDialect.Function;

/** A device's primary context under CUDA or HIP, which other libraries in the process share. */
public final class CudaContext implements DriverContext {
  public static final int IPC_HANDLE_BYTES = 64;

  private static final int OUT_OF_MEMORY = 2;
  private static final int NOT_FOUND = 500;
  private static final int NOT_READY = 600;
  private static final int NON_BLOCKING_STREAM = 1;
  private static final int LAZY_PEER_ACCESS = 1;
  private static final int LARGEST_BLOCK = 0;

  private final CudaDriver driver;
  private final long device;

  private final String place;
  private final long context;

  CudaContext(CudaDriver driver, long device, String label) {
    this.driver = driver;
    this.device = device;

    place = label + " of " + HostName.get();
    context =
        CallMemory.number(
            out ->
                check(
                    Function.RETAIN_CONTEXT, driver.status(Function.RETAIN_CONTEXT, out, device)));
  }

  @Override
  public String place() {
    return place;
  }

  @Override
  public long freeMemory() {
    try (CallMemory scratch = new CallMemory()) {
      return CallMemory.number(free -> call(Function.MEMORY_INFO, free, scratch.ofLongs(0)));
    }
  }

  @Override
  public OptionalLong allocate(long bytes) {
    return nonZero(
        CallMemory.number(out -> tolerate(OUT_OF_MEMORY, Function.ALLOCATE, out, bytes)));
  }

  @Override
  public void free(long memory, long bytes) {
    call(Function.FREE, memory);
  }

  @Override
  public Runnable pin(long address, long bytes) {
    makeCurrent();
    boolean pinned = driver.status(Function.PIN, address, bytes, 0) == 0;
    return pinned ? () -> call(Function.UNPIN, address) : () -> {};
  }

  @Override
  public long createStream() {
    return CallMemory.number(out -> call(Function.CREATE_STREAM, out, NON_BLOCKING_STREAM));
  }

  @Override
  public void synchronize(long stream) {
    call(Function.SYNCHRONIZE_STREAM, stream);
  }

  public boolean isIdle(long stream) {
    return tolerate(NOT_READY, Function.QUERY_STREAM, stream);
  }

  @Override
  public void destroyStream(long stream) {
    synchronize(stream);
    call(Function.DESTROY_STREAM, stream);
  }

  @Override
  public long recordEvent(long stream) {
    long event = CallMemory.number(out -> call(Function.CREATE_EVENT, out, 0));
    call(Function.RECORD_EVENT, event, stream);
    return event;
  }

  @Override
  public boolean hasHappened(long event) {
    return tolerate(NOT_READY, Function.QUERY_EVENT, event);
  }

  @Override
  public void awaitEvent(long event) {
    call(Function.SYNCHRONIZE_EVENT, event);
  }

  @Override
  public void queueWait(long stream, long event) {
    call(Function.QUEUE_WAIT, stream, event, 0);
  }

  @Override
  public long nanosBetween(long start, long end) {
    long milliseconds = CallMemory.number(out -> call(Function.ELAPSED_TIME, out, start, end));
    return Math.round(Float.intBitsToFloat((int) milliseconds) * 1e6);
  }

  @Override
  public void destroyEvent(long event) {
    call(Function.DESTROY_EVENT, event);
  }

  @Override
  public void upload(long stream, long hostAddress, DeviceRegion to) {
    call(Function.UPLOAD, to.address(), hostAddress, to.bytes(), stream);
  }

  @Override
  public void download(long stream, DeviceRegion from, long hostAddress) {
    call(Function.DOWNLOAD, hostAddress, from.address(), from.bytes(), stream);
  }

  @Override
  public void copy(long stream, DeviceRegion from, DeviceRegion to) {
    copy(stream, from.address(), to);
  }

  public void copy(long stream, long deviceAddress, DeviceRegion to) {
    call(Function.COPY, to.address(), deviceAddress, to.bytes(), stream);
  }

  @Override
  public void clear(long stream, DeviceRegion region) {
    call(Function.FILL, region.address(), 0, region.bytes(), stream);
  }

  @Override
  public KernelBinary compile(Path source, List<String> options) {
    makeCurrent(); // hipRTC compiles for the current device.
    RuntimeCompiler compiler =
        driver.compiler(device).orElseThrow(() -> failure(RuntimeCompiler.MISSING));
    return compiler.compile(source, options);
  }

  @Override
  public long load(KernelBinary binary) {
    try (CallMemory scratch = new CallMemory()) {
      return CallMemory.number(out -> call(Function.LOAD_MODULE, out, scratch.of(binary.code())));
    }
  }

  @Override
  public void unload(long module, Collection<Long> functions) {
    call(Function.UNLOAD_MODULE, module);
  }

  @Override
  public OptionalLong function(long module, String name) {
    try (CallMemory scratch = new CallMemory()) {
      long text = scratch.of(name);
      return nonZero(
          CallMemory.number(out -> tolerate(NOT_FOUND, Function.GET_FUNCTION, out, module, text)));
    }
  }

  @Override
  public int largestGroup(long function) {
    return (int)
        CallMemory.number(out -> call(Function.FUNCTION_ATTRIBUTE, out, LARGEST_BLOCK, function));
  }

  @Override
  public void launch(
      long stream,
      long function,
      int dimensions,
      long[] groups,
      int[] group,
      List<Object> arguments) {
    try (CallMemory scratch = new CallMemory()) {
      long[] pointers = new long[arguments.size()];
      for (int i = 0; i < pointers.length; i++) {
        pointers[i] =
            arguments.get(i) instanceof DeviceRegion region
                ? scratch.ofLongs(region.address())
                : scratch.of((byte[]) arguments.get(i));
      }
      call(
          Function.LAUNCH,
          function,
          blocks(groups, 0, Integer.MAX_VALUE),
          blocks(groups, 1, 65_535),
          blocks(groups, 2, 65_535),
          group[0],
          group[1],
          group[2],
          0,
          stream,
          scratch.ofLongs(pointers),
          0);
    }
  }

  /** What another process on this device needs to map an allocation. CUDA only. */
  public byte[] export(DeviceAllocation memory) {
    return CallMemory.bytes(
        IPC_HANDLE_BYTES, out -> callCuda("cuIpcGetMemHandle", out, memory.handle()));
  }

  /** Maps another process's allocation and returns its address here. */
  public long map(byte[] exported) {
    makeCurrent();
    String function = "cuIpcOpenMemHandle_v2";
    NativeFunction open = driver.library().function(function);
    return CallMemory.number(
        out -> check(function, (int) open.callWithStructure(out, exported, LAZY_PEER_ACCESS)));
  }

  public void unmap(long address) {
    callCuda("cuIpcCloseMemHandle", address);
  }

  @Override
  public void close() {
    call(Function.RELEASE_CONTEXT, device);
  }

  /** The current context belongs to the OS thread, and Java code may move between those. */
  void makeCurrent() {
    check(Function.SET_CONTEXT, driver.status(Function.SET_CONTEXT, context));
  }

  RuntimeException failure(String message) {
    return driver.library().failure(message);
  }

  private void call(Function function, long... arguments) {
    makeCurrent();
    check(function, driver.status(function, arguments));
  }

  private void callCuda(String function, long... arguments) {
    makeCurrent();
    check(function, driver.library().status(function, arguments));
  }

  /** Returns false if the call gave the expected status instead of success. */
  private boolean tolerate(int expected, Function function, long... arguments) {
    makeCurrent();
    int status = driver.status(function, arguments);
    check(function, status == expected ? 0 : status);
    return status == 0;
  }

  private void check(Function function, int status) {
    check(driver.dialect().symbol(function), status);
  }

  private void check(String function, int status) {
    if (status != 0) {
      throw failure(function + " failed on " + place + ": " + driver.explain(status));
    }
  }

  private static long blocks(long[] groups, int axis, int limit) {
    if (groups[axis] > limit) {
      throw new IllegalArgumentException(
          "a grid has at most %d groups along axis %d, not %d"
              .formatted(limit, axis, groups[axis]));
    }
    return groups[axis];
  }

  private static OptionalLong nonZero(long handle) {
    return handle == 0 ? OptionalLong.empty() : OptionalLong.of(handle);
  }
}
