package org.jmpirun.gpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.gpu.ffi.KernelParameter;

/**
 * A function that runs on a device. Its arguments are buffers or slices of the elements that the
 * parameter points to, boxed numbers of exactly the parameter's size and kind, and {@code byte[]}
 * for a structure passed by value.
 */
public final class Kernel implements AutoCloseable {
  private final Program program;
  private final String name;
  private final long function;
  private final int largestGroup;
  private final Optional<List<KernelParameter>> signature;
  private volatile boolean closed;

  Kernel(
      Program program,
      String name,
      long function,
      int largestGroup,
      Optional<List<KernelParameter>> signature) {
    this.program = program;
    this.name = name;
    this.function = function;
    this.largestGroup = largestGroup;
    this.signature = signature;
  }

  public String name() {
    return name;
  }

  /** The most work-items that a group of this kernel may have. */
  public int largestGroup() {
    return largestGroup;
  }

  /** Queues a run on the device's default stream. */
  public void launch(Grid grid, Object... arguments) {
    launch(program.device().stream(), grid, arguments);
  }

  /** Queues a run. A fault inside the kernel is thrown by a later call on the stream. */
  public void launch(Stream stream, Grid grid, Object... arguments) {
    if (closed) {
      throw new IllegalStateException("this kernel is closed");
    }
    Device device = program.device();
    if (grid.itemsPerGroup() > largestGroup) {
      throw new IllegalArgumentException(
          "kernel %s takes groups of at most %d items on %s, not %d. Use Grid.inGroupsOf."
              .formatted(name, largestGroup, device, grid.itemsPerGroup()));
    }
    signature.ifPresent(
        parameters -> KernelArguments.check(name, parameters, arguments, device.api()));
    List<Object> values = new ArrayList<>(arguments.length);
    for (Object argument : arguments) {
      values.add(encode(argument, device));
    }
    long queue = stream.handleOn(device);
    if (!grid.isEmpty()) {
      long[] groups = {grid.groups(0), grid.groups(1), grid.groups(2)};
      int[] group = {grid.groupExtent(0), grid.groupExtent(1), grid.groupExtent(2)};
      device.context().launch(queue, function, grid.dimensions(), groups, group, values);
    }
  }

  /** The code itself stays loaded until its program or device closes. */
  @Override
  public void close() {
    closed = true;
  }

  private static Object encode(Object argument, Device device) {
    return switch (argument) {
      case DeviceBuffer buffer -> buffer.regionOn(device);
      case Byte value -> new byte[] {value};
      case Short value -> bytes(2).putShort(value).array();
      case Integer value -> bytes(4).putInt(value).array();
      case Long value -> bytes(8).putLong(value).array();
      case Float value -> bytes(4).putFloat(value).array();
      case Double value -> bytes(8).putDouble(value).array();
      case byte[] structure -> structure;
      default ->
          throw new IllegalArgumentException(
              "a kernel can't take " + KernelArguments.describeArgument(argument));
    };
  }

  private static ByteBuffer bytes(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
  }
}
