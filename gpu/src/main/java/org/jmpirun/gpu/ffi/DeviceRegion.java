package org.jmpirun.gpu.ffi;

/** A run of bytes in device memory. */
public record DeviceRegion(DeviceAllocation allocation, long offset, long bytes) {

  public DeviceRegion slice(long start, long length) {
    return new DeviceRegion(allocation, offset + start, length);
  }

  /** The device pointer. OpenCL has none. */
  public long address() {
    return allocation.handle() + offset;
  }

  public boolean overlaps(DeviceRegion other) {
    return allocation == other.allocation
        && Math.max(offset, other.offset) < Math.min(offset + bytes, other.offset + other.bytes);
  }
}
