package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jmpirun.gpu.ffi.DeviceRegion;

/**
 * Elements of one type in a device's memory. Reads and writes cover the whole buffer, wait for the
 * device's default stream, and are complete on return; use a {@link #slice} for a part.
 */
public final class DeviceBuffer implements AutoCloseable {
  private final Device device;
  private final DataType type;
  private final DeviceRegion region;
  private final OpenResources.Lease lease;
  private final boolean ownsMemory;

  DeviceBuffer(
      Device device,
      DataType type,
      DeviceRegion region,
      OpenResources.Lease lease,
      boolean ownsMemory) {
    this.device = device;
    this.type = type;
    this.region = region;
    this.lease = lease;
    this.ownsMemory = ownsMemory;
  }

  public DataType type() {
    return type;
  }

  public long count() {
    return region.bytes() / type.bytes();
  }

  public long bytes() {
    return region.bytes();
  }

  /** A view of some elements. It lives as long as this buffer, and closing it does nothing. */
  public DeviceBuffer slice(long first, long count) {
    Objects.checkFromIndexSize(first, count, count());
    DeviceRegion part = region.slice(first * type.bytes(), count * type.bytes());
    return new DeviceBuffer(device, type, part, lease, false);
  }

  public DeviceBuffer write(byte[] values) {
    return write(typed(MemorySegment.ofArray(values), "byte", DataType.INT8));
  }

  public DeviceBuffer write(short[] bits) {
    return write(typed(MemorySegment.ofArray(bits), "short", DataType.FLOAT16, DataType.BFLOAT16));
  }

  public DeviceBuffer write(int[] values) {
    return write(typed(MemorySegment.ofArray(values), "int", DataType.INT32));
  }

  public DeviceBuffer write(long[] values) {
    return write(typed(MemorySegment.ofArray(values), "long", DataType.INT64));
  }

  public DeviceBuffer write(float[] values) {
    return write(typed(MemorySegment.ofArray(values), "float", DataType.FLOAT32));
  }

  public DeviceBuffer write(double[] values) {
    return write(typed(MemorySegment.ofArray(values), "double", DataType.FLOAT64));
  }

  /** Writes raw bytes, whatever the type, and returns this buffer. */
  public DeviceBuffer write(MemorySegment bytes) {
    device.stream().write(bytes, this);
    return this;
  }

  public byte[] readBytes() {
    byte[] values = new byte[arrayLength()];
    read(typed(MemorySegment.ofArray(values), "byte", DataType.INT8));
    return values;
  }

  public short[] readShorts() {
    short[] bits = new short[arrayLength()];
    read(typed(MemorySegment.ofArray(bits), "short", DataType.FLOAT16, DataType.BFLOAT16));
    return bits;
  }

  public int[] readInts() {
    int[] values = new int[arrayLength()];
    read(typed(MemorySegment.ofArray(values), "int", DataType.INT32));
    return values;
  }

  public long[] readLongs() {
    long[] values = new long[arrayLength()];
    read(typed(MemorySegment.ofArray(values), "long", DataType.INT64));
    return values;
  }

  public float[] readFloats() {
    float[] values = new float[arrayLength()];
    read(typed(MemorySegment.ofArray(values), "float", DataType.FLOAT32));
    return values;
  }

  public double[] readDoubles() {
    double[] values = new double[arrayLength()];
    read(typed(MemorySegment.ofArray(values), "double", DataType.FLOAT64));
    return values;
  }

  /** Reads raw bytes, whatever the type. */
  public void read(MemorySegment bytes) {
    device.stream().read(this, bytes);
  }

  @Override
  public void close() {
    if (ownsMemory) {
      lease.end();
    }
  }

  @Override
  public String toString() {
    return type + "[" + count() + "]";
  }

  DeviceAllocation allocation() {
    return region.allocation();
  }

  /** The memory, for use on that device. */
  DeviceRegion regionOn(Device user) {
    user.requireOwns(device, "the buffer");
    lease.requireOpen();
    return region;
  }

  private int arrayLength() {
    if (count() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(this + " is too long for an array. Read it in slices.");
    }
    return (int) count();
  }

  private MemorySegment typed(MemorySegment array, String javaType, DataType... fitting) {
    if (!List.of(fitting).contains(type)) {
      throw new IllegalArgumentException("a " + javaType + "[] does not fit a buffer of " + type);
    }
    return array;
  }
}
