package org.jmpirun.gpu;

import java.time.Duration;
import org.jmpirun.gpu.ffi.DriverContext;

/** A point in a {@link Stream}'s work, to time that work on the device or to wait for it. */
public final class DeviceEvent implements AutoCloseable {
  private final Device device;
  private final DriverContext context;
  private final long handle;
  private final OpenResources.Lease lease;

  DeviceEvent(Device device, long stream) {
    this.device = device;
    context = device.context();
    handle = context.recordEvent(stream);
    lease = device.resources().add("event", () -> context.destroyEvent(handle));
  }

  /** Whether the work before it is done. */
  public boolean isDone() {
    return context.hasHappened(handleOn(device));
  }

  /** Waits for the work before it, and throws if any of that failed. */
  public void synchronize() {
    context.awaitEvent(handleOn(device));
  }

  /** Waits for both events, and returns the time from the other to this, by the device's clock. */
  public Duration since(DeviceEvent start) {
    long earlier = start.handleOn(device);
    start.synchronize();
    synchronize();
    return Duration.ofNanos(context.nanosBetween(earlier, handle));
  }

  /** Does not wait. A stream that was told to wait for the event still does. */
  @Override
  public void close() {
    lease.end();
  }

  long handleOn(Device user) {
    user.requireOwns(device, "the event");
    lease.requireOpen();
    return handle;
  }
}
