package org.jmpirun.gpu.ffi;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import mpi.ffi.Memory;
import org.jmpirun.gpu.ffi.CudaDialect.Attribute;
import org.jmpirun.gpu.ffi.CudaDialect.Function;

/** NVIDIA's driver API, or AMD's HIP. */
final class CudaDriver implements Driver {
  private static final int COMPUTE_CAPABILITY_MAJOR = 75;
  private static final int COMPUTE_CAPABILITY_MINOR = 76;
  private static final int TEXT_BYTES = 256;
  private static final int NVIDIA = 0x10de;
  private static final int AMD = 0x1002;

  private final CudaDialect dialect;
  private final DriverLibrary library;
  private final int version;
  private final Map<String, String> environment;
  private final ExceptionFactory exceptions;

  CudaDriver(CudaDialect dialect, Map<String, String> environment, ExceptionFactory exceptions) {
    this.dialect = dialect;
    this.environment = environment;
    this.exceptions = exceptions;
    library =
        DriverLibrary.load(dialect.libraries(), exceptions)
            .orElseThrow(
                () -> exceptions.create(dialect.libraries().getFirst() + " is not installed"));
    require(Function.INIT, 0);
    version = (int) CallMemory.number(out -> require(Function.VERSION, out));
  }

  @Override
  public int deviceCount() {
    return (int) CallMemory.number(out -> require(Function.DEVICE_COUNT, out));
  }

  @Override
  public DriverContext open(int index, String label) {
    return DriverLibrary.keepingSignals(() -> new CudaContext(this, handle(index), label));
  }

  CudaDialect dialect() {
    return dialect;
  }

  DriverLibrary library() {
    return library;
  }

  Optional<RuntimeCompiler> compiler(long device) {
    return dialect == CudaDialect.CUDA
        ? Nvrtc.find(version / 1000, capability(device), environment, exceptions)
        : RuntimeCompiler.hiprtc(exceptions);
  }

  int status(Function function, long... arguments) {
    return library.status(dialect.symbol(function), arguments);
  }

  String explain(int status) {
    long text =
        dialect == CudaDialect.CUDA
            ? CallMemory.number(out -> library.status("cuGetErrorString", status, out))
            : library.call("hipGetErrorString", status);
    return (text == 0 ? "unknown error" : Memory.getString(text)) + " (" + status + ")";
  }

  @Override
  public DeviceProperties describe(int index) {
    long device = handle(index);
    boolean cuda = dialect == CudaDialect.CUDA;
    long memory = CallMemory.number(out -> require(Function.DEVICE_MEMORY, out, device));
    return new DeviceProperties(
        0,
        text(Function.DEVICE_NAME, device),
        cuda ? NVIDIA : AMD,
        false,
        cuda ? "sm_" + capability(device) : "generic",
        cuda ? Optional.of(uuid(device)) : Optional.empty(),
        Optional.of(text(Function.DEVICE_PCI_ADDRESS, device).toLowerCase(Locale.ROOT)),
        memory,
        nominalBandwidth(device),
        attribute(dialect.code(Attribute.MULTIPROCESSORS), device),
        cuda ? "CUDA " + version / 1000 + "." + version % 1000 / 10 : "HIP " + version,
        compiler(device).map(RuntimeCompiler::name),
        memory,
        attribute(dialect.code(Attribute.LARGEST_BLOCK), device),
        List.of(),
        List.of());
  }

  private int capability(long device) {
    return 10 * attribute(COMPUTE_CAPABILITY_MAJOR, device)
        + attribute(COMPUTE_CAPABILITY_MINOR, device);
  }

  private String uuid(long device) {
    return DeviceProperties.uuid(
        ByteBuffer.wrap(
            CallMemory.bytes(16, out -> library.status("cuDeviceGetUuid_v2", out, device))));
  }

  /** The memory moves data on both edges of its clock. */
  private OptionalInt nominalBandwidth(long device) {
    long kilohertz = attribute(dialect.code(Attribute.MEMORY_KILOHERTZ), device);
    long busBytes = attribute(dialect.code(Attribute.MEMORY_BUS_BITS), device) / 8;
    int gigabytes = (int) (2 * kilohertz * busBytes / 1_000_000);
    return gigabytes > 0 ? OptionalInt.of(gigabytes) : OptionalInt.empty();
  }

  private long handle(int index) {
    return CallMemory.number(out -> require(Function.DEVICE, out, index));
  }

  private int attribute(int code, long device) {
    return (int) CallMemory.number(out -> require(Function.DEVICE_ATTRIBUTE, out, code, device));
  }

  private String text(Function function, long device) {
    return CallMemory.text(TEXT_BYTES, out -> require(function, out, TEXT_BYTES, device));
  }

  private void require(Function function, long... arguments) {
    int status = status(function, arguments);
    if (status != 0) {
      throw library.failure(dialect.symbol(function) + " failed: " + explain(status));
    }
  }
}
