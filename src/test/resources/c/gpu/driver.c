// Stands in for libcuda.so.1 and libamdhip64.so, with host memory as the device's and no kernels.
// STAND_IN_BUSES lists a PCI bus number for each device: "1,1" is one card in two slices.
// STAND_IN_NAME is what the devices are called. ROCR_VISIBLE_DEVICES may pick one of them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Defines a function under CUDA's name, and gives it HIP's too.
#define DRIVER(cuda, hip, ...) \
  int hip(__VA_ARGS__) __attribute__((alias(#cuda))); \
  int cuda(__VA_ARGS__)
#define NOTHING(cuda, hip) DRIVER(cuda, hip, void) { return 0; }

NOTHING(cuInit, hipInit)
NOTHING(cuCtxSetCurrent, hipCtxSetCurrent)
NOTHING(cuDevicePrimaryCtxRetain, hipDevicePrimaryCtxRetain)
NOTHING(cuDevicePrimaryCtxRelease_v2, hipDevicePrimaryCtxRelease)
NOTHING(cuMemHostRegister_v2, hipHostRegister)
NOTHING(cuMemHostUnregister, hipHostUnregister)
NOTHING(cuStreamCreate, hipStreamCreateWithFlags)
NOTHING(cuStreamQuery, hipStreamQuery)
NOTHING(cuStreamSynchronize, hipStreamSynchronize)
NOTHING(cuStreamDestroy_v2, hipStreamDestroy)
NOTHING(cuStreamWaitEvent, hipStreamWaitEvent)
NOTHING(cuEventQuery, hipEventQuery)
NOTHING(cuEventSynchronize, hipEventSynchronize)

DRIVER(cuDriverGetVersion, hipDriverGetVersion, int *version) {
  *version = 13000;
  return 0;
}

DRIVER(cuDeviceGetCount, hipGetDeviceCount, int *count) {
  *count = getenv("ROCR_VISIBLE_DEVICES") ? 1 : (strlen(getenv("STAND_IN_BUSES")) + 1) / 2;
  return 0;
}

DRIVER(cuDeviceGet, hipDeviceGet, int *device, int index) {
  const char *only = getenv("ROCR_VISIBLE_DEVICES");
  *device = only ? atoi(only) : index;
  return 0;
}

DRIVER(cuDeviceGetName, hipDeviceGetName, char *name, int size, int device) {
  snprintf(name, size, "%s", getenv("STAND_IN_NAME"));
  return 0;
}

DRIVER(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId, char *address, int size, int device) {
  snprintf(address, size, "0000:0%c:00.0", getenv("STAND_IN_BUSES")[2 * device]);
  return 0;
}

int cuDeviceGetUuid_v2(char *uuid, int device) {
  memset(uuid, device + 1, 16);
  return 0;
}

DRIVER(cuDeviceTotalMem_v2, hipDeviceTotalMem, size_t *bytes, int device) {
  *bytes = 1 << 30;
  return 0;
}

// Attribute 75 is the major compute capability, and 76 the minor one.
DRIVER(cuDeviceGetAttribute, hipDeviceGetAttribute, int *value, int attribute, int device) {
  *value = attribute == 75 ? 9 : attribute == 76 ? 0 : 1024;
  return 0;
}

DRIVER(cuMemAlloc_v2, hipMalloc, void **memory, size_t bytes) {
  *memory = malloc(bytes);
  return 0;
}

DRIVER(cuMemFree_v2, hipFree, void *memory) {
  free(memory);
  return 0;
}

DRIVER(cuMemsetD8Async, hipMemsetD8Async, void *memory, unsigned char value, size_t bytes) {
  memset(memory, value, bytes);
  return 0;
}

#define COPY(cuda, hip) \
  DRIVER(cuda, hip, void *to, const void *from, size_t bytes) { return memcpy(to, from, bytes), 0; }
COPY(cuMemcpyHtoDAsync_v2, hipMemcpyHtoDAsync)
COPY(cuMemcpyDtoHAsync_v2, hipMemcpyDtoHAsync)
COPY(cuMemcpyDtoDAsync_v2, hipMemcpyDtoDAsync)

// All work is done when it is queued, so an event is the time of its recording.
DRIVER(cuEventCreate, hipEventCreateWithFlags, struct timespec **event, unsigned flags) {
  *event = malloc(sizeof **event);
  return 0;
}

DRIVER(cuEventRecord, hipEventRecord, struct timespec *event, void *stream) {
  return clock_gettime(CLOCK_MONOTONIC, event);
}

DRIVER(cuEventElapsedTime, hipEventElapsedTime, float *ms, struct timespec *start, struct timespec *end) {
  *ms = (end->tv_sec - start->tv_sec) * 1e3 + (end->tv_nsec - start->tv_nsec) / 1e6;
  return 0;
}

DRIVER(cuEventDestroy_v2, hipEventDestroy, void *event) {
  free(event);
  return 0;
}
