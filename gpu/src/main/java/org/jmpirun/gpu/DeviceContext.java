package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.DriverContext;

/** The device that a communicator works on, and the stream of its call. Copies are only queued. */
final class DeviceContext {
  private final Device owner;
  private final DriverContext context;
  private Stream stream;

  DeviceContext(Device owner) {
    this.owner = owner;
    context = owner.context();
    stream = owner.stream();
  }

  Device owner() {
    return owner;
  }

  DriverContext context() {
    return context;
  }

  Stream stream() {
    return stream;
  }

  long streamHandle() {
    return stream.handleOn(owner);
  }

  /** Runs a call on another stream than the default one. */
  void runOn(Stream other, Runnable call) {
    stream = other;
    try {
      call.run();
    } finally {
      stream = owner.stream();
    }
  }

  CudaContext cuda() {
    return (CudaContext) context;
  }

  /** Copies the region to the start of the segment. */
  void download(DeviceRegion from, MemorySegment to) {
    if (from.bytes() > 0) {
      context.download(streamHandle(), from, to.asSlice(0, from.bytes()).address());
    }
  }

  /** Fills the region from the start of the segment. */
  void upload(MemorySegment from, DeviceRegion to) {
    if (to.bytes() > 0) {
      context.upload(streamHandle(), from.asSlice(0, to.bytes()).address(), to);
    }
  }

  void synchronize() {
    stream.synchronize();
  }
}
