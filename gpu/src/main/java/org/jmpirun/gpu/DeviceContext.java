package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.DriverContext;

/** The device that a communicator works on, and its default stream. Copies are only queued. */
record DeviceContext(Device owner, DriverContext context, long stream) {

  CudaContext cuda() {
    return (CudaContext) context;
  }

  /** Copies the region to the start of the segment. */
  void download(DeviceRegion from, MemorySegment to) {
    if (from.bytes() > 0) {
      context.download(stream, from, to.asSlice(0, from.bytes()).address());
    }
  }

  /** Fills the region from the start of the segment. */
  void upload(MemorySegment from, DeviceRegion to) {
    if (to.bytes() > 0) {
      context.upload(stream, from.asSlice(0, to.bytes()).address(), to);
    }
  }

  void synchronize() {
    context.synchronize(stream);
  }
}
