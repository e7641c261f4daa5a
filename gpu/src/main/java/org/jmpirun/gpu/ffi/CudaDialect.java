package org.jmpirun.gpu.ffi;

import java.util.List;

/** HIP mirrors CUDA's driver API, arguments and status codes included, under other names. */
enum CudaDialect {
  CUDA,
  HIP;

  /** CUDA's names without {@code _v2} link too, but take 32-bit pointers. */
  enum Function {
    INIT("cuInit", "hipInit"),
    VERSION("cuDriverGetVersion", "hipDriverGetVersion"),
    DEVICE_COUNT("cuDeviceGetCount", "hipGetDeviceCount"),
    DEVICE("cuDeviceGet", "hipDeviceGet"),
    DEVICE_NAME("cuDeviceGetName", "hipDeviceGetName"),
    DEVICE_MEMORY("cuDeviceTotalMem_v2", "hipDeviceTotalMem"),
    DEVICE_PCI_ADDRESS("cuDeviceGetPCIBusId", "hipDeviceGetPCIBusId"),
    DEVICE_ATTRIBUTE("cuDeviceGetAttribute", "hipDeviceGetAttribute"),
    RETAIN_CONTEXT("cuDevicePrimaryCtxRetain", "hipDevicePrimaryCtxRetain"),
    RELEASE_CONTEXT("cuDevicePrimaryCtxRelease_v2", "hipDevicePrimaryCtxRelease"),
    SET_CONTEXT("cuCtxSetCurrent", "hipCtxSetCurrent"),
    MEMORY_INFO("cuMemGetInfo_v2", "hipMemGetInfo"),
    ALLOCATE("cuMemAlloc_v2", "hipMalloc"),
    FREE("cuMemFree_v2", "hipFree"),
    PIN("cuMemHostRegister_v2", "hipHostRegister"),
    UNPIN("cuMemHostUnregister", "hipHostUnregister"),
    CREATE_STREAM("cuStreamCreate", "hipStreamCreateWithFlags"),
    QUERY_STREAM("cuStreamQuery", "hipStreamQuery"),
    SYNCHRONIZE_STREAM("cuStreamSynchronize", "hipStreamSynchronize"),
    DESTROY_STREAM("cuStreamDestroy_v2", "hipStreamDestroy"),
    CREATE_EVENT("cuEventCreate", "hipEventCreateWithFlags"),
    RECORD_EVENT("cuEventRecord", "hipEventRecord"),
    QUERY_EVENT("cuEventQuery", "hipEventQuery"),
    SYNCHRONIZE_EVENT("cuEventSynchronize", "hipEventSynchronize"),
    QUEUE_WAIT("cuStreamWaitEvent", "hipStreamWaitEvent"),
    ELAPSED_TIME("cuEventElapsedTime", "hipEventElapsedTime"),
    DESTROY_EVENT("cuEventDestroy_v2", "hipEventDestroy"),
    UPLOAD("cuMemcpyHtoDAsync_v2", "hipMemcpyHtoDAsync"),
    DOWNLOAD("cuMemcpyDtoHAsync_v2", "hipMemcpyDtoHAsync"),
    COPY("cuMemcpyDtoDAsync_v2", "hipMemcpyDtoDAsync"),
    FILL("cuMemsetD8Async", "hipMemsetD8Async"),
    LOAD_MODULE("cuModuleLoadData", "hipModuleLoadData"),
    UNLOAD_MODULE("cuModuleUnload", "hipModuleUnload"),
    GET_FUNCTION("cuModuleGetFunction", "hipModuleGetFunction"),
    FUNCTION_ATTRIBUTE("cuFuncGetAttribute", "hipFuncGetAttribute"),
    LAUNCH("cuLaunchKernel", "hipModuleLaunchKernel");

    private final String cuda;
    private final String hip;

    Function(String cuda, String hip) {
      this.cuda = cuda;
      this.hip = hip;
    }
  }

  enum Attribute {
    LARGEST_BLOCK(1, 56),
    MULTIPROCESSORS(16, 63),
    MEMORY_KILOHERTZ(36, 60),
    MEMORY_BUS_BITS(37, 59);

    private final int cuda;
    private final int hip;

    Attribute(int cuda, int hip) {
      this.cuda = cuda;
      this.hip = hip;
    }
  }

  List<String> libraries() {
    return this == CUDA
        ? List.of("libcuda.so.1")
        : List.of("libamdhip64.so", "/opt/rocm/lib/libamdhip64.so");
  }

  String symbol(Function function) {
    return this == CUDA ? function.cuda : function.hip;
  }

  int code(Attribute attribute) {
    return this == CUDA ? attribute.cuda : attribute.hip;
  }
}
