package org.jmpirun.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jmpirun.gpu.compiler.KernelCompiler;
import org.jmpirun.gpu.compiler.PortableSource;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.Driver;
import org.jmpirun.gpu.ffi.DriverContext;
import org.jmpirun.gpu.ffi.KernelBinary;
import org.jspecify.annotations.Nullable;

/**
 * An open GPU, or an OpenCL device that stands in for one. Closing it closes everything that was
 * made on it. Any thread may use it.
 */
public final class Device implements AutoCloseable {
  private final DeviceInfo info;
  private final ApiSupport support;
  private final Map<String, String> environment;
  private final DriverContext context;
  private final OpenResources resources = new OpenResources();
  private final OpenResources.Lease lease;
  private final Stream stream;
  private final Set<StartedCalls> startedCalls = ConcurrentHashMap.newKeySet();
  private @Nullable Program jobKernels;

  private Device(DeviceInfo info, ApiSupport support, Map<String, String> environment) {
    this.info = info;
    this.support = support;
    this.environment = Map.copyOf(environment);
    context =
        Driver.load(support.api().name(), environment, GpuException::new)
            .open(support.index(), info.label());
    lease = resources.add("device", context::close);
    stream = newStream();
  }

  /** Opens the first device that jmpirun gave this rank. */
  public static Device open() {
    return open(0);
  }

  /** Opens one of the {@link #count} devices that jmpirun gave this rank. */
  public static Device open(int index) {
    return open(index, System.getenv());
  }

  static Device open(int index, Map<String, String> environment) {
    AssignedDevice assigned = AssignedDevice.find(index, environment);
    Device device = open(assigned.info(), assigned.api(), environment);
    try {
      device.jobKernels = assigned.kernels().map(device::load).orElse(null);
      return device;
    } catch (GpuException e) {
      device.close();
      throw e;
    }
  }

  /** Opens any device of the {@link Inventory}. It has no kernels until some are compiled. */
  public static Device open(DeviceInfo info, Api api, Map<String, String> environment) {
    ApiSupport support =
        info.support(api)
            .orElseThrow(() -> new IllegalArgumentException(info.label() + " has no " + api));
    return new Device(info, support, environment);
  }

  /** How many devices jmpirun gave this rank. Loads no driver. */
  public static int count() {
    return Assignment.list(System.getenv(), Assignment.GPUS).size();
  }

  public DeviceInfo info() {
    return info;
  }

  public Api api() {
    return support.api();
  }

  /** The limits and features of the device under its {@link #api}. */
  public ApiSupport support() {
    return support;
  }

  /** The bytes still free. OpenCL does not tell what other processes use. */
  public long freeMemory() {
    return context().freeMemory();
  }

  /** Makes a buffer of zeros. */
  public DeviceBuffer allocate(DataType type, long count) {
    if (count < 0 || count > Long.MAX_VALUE / type.bytes()) {
      throw new IllegalArgumentException("a buffer can't have " + count + " elements");
    }
    long bytes = count * type.bytes();
    DeviceAllocation memory = new DeviceAllocation(context(), bytes, GpuException::new);
    DeviceBuffer buffer =
        new DeviceBuffer(
            this,
            type,
            new DeviceRegion(memory, 0, bytes),
            resources.add("buffer", memory::close),
            true);
    try {
      // OpenCL may put off allocating until the first use; a failure should show here.
      stream.clear(buffer);
      stream.synchronize();
      return buffer;
    } catch (GpuException e) {
      buffer.close();
      throw e;
    }
  }

  /** Makes zeroed host memory for fast reads and writes of buffers. */
  public PinnedMemory allocatePinned(long bytes) {
    return new PinnedMemory(this, bytes);
  }

  /** The stream that buffers, kernels and collectives use unless they are given another. */
  public Stream stream() {
    return stream;
  }

  /** Makes a stream whose work may overlap that of the others. */
  public Stream newStream() {
    return new Stream(this);
  }

  /** A kernel from the source that {@code --kernel} named. */
  public Kernel kernel(String name) {
    if (jobKernels == null) {
      throw new IllegalArgumentException(
          "no kernel '%s' on %s: the job has no kernels. Name their source with --kernel."
              .formatted(name, context().place()));
    }
    return jobKernels.kernel(name);
  }

  /**
   * Compiles source in the language of this device's {@link #api}, or finds it in the cache. Source
   * that includes headers of yours is compiled every time.
   *
   * @param name what the compiler's messages call the source
   */
  public Program compile(String name, String source, String... options) {
    lease.requireOpen();
    KernelCompiler compiler =
        new KernelCompiler(api().name(), support.index(), environment, GpuException::new);
    return load(compiler.compileText(name, source, List.of(options)));
  }

  /**
   * Compiles OpenCL C for any API. Under CUDA and HIP a header supplies the address spaces, the
   * work-item functions, barriers, 32-bit atomics and a few more built-ins, but no arithmetic on
   * vector types.
   */
  public Program compilePortable(String name, String source, String... options) {
    if (api() == Api.OPENCL) {
      return compile(name, source, options);
    }

    List<String> all = new ArrayList<>(List.of(options));
    if (api() == Api.CUDA) {
      all.add(PortableSource.NVRTC_OPTION);
    }
    return compile(name, PortableSource.toCuda(source, all), all.toArray(String[]::new));
  }

  @Override
  public void close() {
    startedCalls.forEach(StartedCalls::awaitAll);
    resources.releaseAll();
  }

  @Override
  public String toString() {
    return info.label() + " through " + api();
  }

  DriverContext context() {
    lease.requireOpen();
    return context;
  }

  OpenResources resources() {
    return resources;
  }

  /** Those of the open communicators, which must end before anything that they use is closed. */
  Set<StartedCalls> startedCalls() {
    return startedCalls;
  }

  Map<String, String> environment() {
    return environment;
  }

  void requireOwns(Device owner, String what) {
    if (owner != this) {
      throw new IllegalArgumentException(
          what + " belongs to another open device, " + owner + ". Make it on this one.");
    }
  }

  private Program load(KernelBinary binary) {
    return new Program(this, binary);
  }
}
