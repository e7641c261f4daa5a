package org.jmpirun.gpu.ffi;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;

/**
 * An open device. Memory, streams, events, modules and functions are the driver's handles. Callers
 * have checked the arguments, and pass no empty region. Work on a stream is only queued.
 */
public sealed interface DriverContext extends AutoCloseable permits CudaContext, OpenClContext {

  /** The device and the host, for messages. */
  String place();

  long freeMemory();

  /** Empty if the device has too little memory. */
  OptionalLong allocate(long bytes);

  void free(long memory, long bytes);

  /** Makes copies from and to this host memory faster, if possible. Run the result to undo it. */
  Runnable pin(long address, long bytes);

  long createStream();

  void synchronize(long stream);

  void destroyStream(long stream);

  /** Makes an event that happens once the stream's work so far is done. */
  long recordEvent(long stream);

  boolean hasHappened(long event);

  void awaitEvent(long event);

  /** Holds back the stream's later work until the event. */
  void queueWait(long stream, long event);

  /** The time on the device from one event to another. Both have happened. */
  long nanosBetween(long start, long end);

  void destroyEvent(long event);

  void upload(long stream, long hostAddress, DeviceRegion to);

  void download(long stream, DeviceRegion from, long hostAddress);

  void copy(long stream, DeviceRegion from, DeviceRegion to);

  void clear(long stream, DeviceRegion region);

  /** Compiles a file, or throws with the compiler's log as the message. */
  KernelBinary compile(Path source, List<String> options);

  long load(KernelBinary binary);

  void unload(long module, Collection<Long> functions);

  OptionalLong function(long module, String name);

  int largestGroup(long function);

  /**
   * Takes, for each of three axes, the number of groups and the extent of a group.
   *
   * @param arguments each a {@link DeviceRegion}, or a {@code byte[]} that is passed by value
   */
  void launch(
      long stream,
      long function,
      int dimensions,
      long[] groups,
      int[] group,
      List<Object> arguments);

  @Override
  void close();
}
