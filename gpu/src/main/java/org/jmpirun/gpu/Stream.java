package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.DriverContext;
import org.jmpirun.gpu.ffi.HostCopies;

/** A queue of work on a device, done in order. Different streams may run at the same time. */
public final class Stream implements AutoCloseable {
  private final Device device;
  private final DriverContext context;
  private final long handle;
  private final OpenResources.Lease lease;

  Stream(Device device) {
    this.device = device;
    context = device.context();
    handle = context.createStream();
    lease = device.resources().add("stream", () -> context.destroyStream(handle));
  }

  /** Copies from the host after the stream's earlier work, and returns when that is done. */
  public void write(MemorySegment from, DeviceBuffer to) {
    HostCopies.upload(context, handleOn(device), from, sameSize(to, from));
  }

  /** Copies to the host after the stream's earlier work, and returns when that is done. */
  public void read(DeviceBuffer from, MemorySegment to) {
    HostCopies.download(context, handleOn(device), sameSize(from, to), to);
  }

  /** Queues a copy between two buffers of the same type and count. */
  public void copy(DeviceBuffer from, DeviceBuffer to) {
    if (from.type() != to.type() || from.count() != to.count()) {
      throw new IllegalArgumentException("can't copy " + from + " to " + to);
    }
    DeviceRegion source = from.regionOn(device);
    DeviceRegion target = to.regionOn(device);
    if (source.overlaps(target)) {
      throw new IllegalArgumentException("can't copy between slices that overlap");
    }
    if (source.bytes() > 0) {
      context.copy(handleOn(device), source, target);
    }
  }

  /** Queues the filling of a buffer with zeros. */
  public void clear(DeviceBuffer buffer) {
    DeviceRegion region = buffer.regionOn(device);
    if (region.bytes() > 0) {
      context.clear(handleOn(device), region);
    }
  }

  /** Marks the end of the work queued so far. */
  public DeviceEvent record() {
    return new DeviceEvent(device, handleOn(device));
  }

  /** Makes the work that is queued from now on wait for an event, as of another stream. */
  public void waitFor(DeviceEvent event) {
    context.queueWait(handleOn(device), event.handleOn(device));
  }

  /** Waits for the queued work, and throws if any of it failed. */
  public void synchronize() {
    context.synchronize(handleOn(device));
  }

  /** Waits for the queued work too. The default stream closes only with its device. */
  @Override
  public void close() {
    if (this != device.stream()) {
      lease.end();
    }
  }

  long handleOn(Device user) {
    user.requireOwns(device, "the stream");
    lease.requireOpen();
    return handle;
  }

  private DeviceRegion sameSize(DeviceBuffer buffer, MemorySegment host) {
    if (buffer.bytes() != host.byteSize()) {
      throw new IllegalArgumentException(
          "%s has %d bytes, but the host's side has %d. Use a slice to copy a part."
              .formatted(buffer, buffer.bytes(), host.byteSize()));
    }
    return buffer.regionOn(device);
  }
}
