package org.jmpirun.gpu.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import mpi.ffi.NativeFunction;

/** Native memory that lives until it is closed: private, or shared with the host's other ranks. */
public final class HostMemory implements AutoCloseable {
  private static final VarHandle WORD = JAVA_LONG.varHandle();
  private static final int CLOSE_ON_EXEC = 1;
  private static final int PAGE_BYTES = 4096;

  private final Arena arena = Arena.ofShared();

  /**
   * A file that exists only in memory and has no name in any folder, so it is not limited by the
   * size of /dev/shm, and no way of dying leaves it behind.
   */
  public record AnonymousFile(int descriptor) implements AutoCloseable {
    /** The tag lets others make sure that they have found this very file. */
    public static AnonymousFile create(String tag) {
      try (CallMemory scratch = new CallMemory()) {
        return new AnonymousFile(
            (int) NativeFunction.ofLibc("memfd_create").call(scratch.of(tag), CLOSE_ON_EXEC));
      }
    }

    /** How the same user's processes reach it while it is open. */
    public String path() {
      return "/proc/" + ProcessHandle.current().pid() + "/fd/" + descriptor;
    }

    @Override
    public void close() {
      NativeFunction.ofLibc("close").call(descriptor);
    }
  }

  public static long readAcquire(MemorySegment segment, long offset) {
    return (long) WORD.getAcquire(segment, offset);
  }

  public static void writeRelease(MemorySegment segment, long offset, long value) {
    WORD.setRelease(segment, offset, value);
  }

  public MemorySegment allocate(long bytes) {
    return arena.allocate(bytes, bytes < PAGE_BYTES ? Long.BYTES : PAGE_BYTES);
  }

  /** Maps an {@link AnonymousFile}; empty if the path leads elsewhere, as from a container. */
  public Optional<MemorySegment> map(String path, String tag, long bytes) {
    try {
      if (!Files.readSymbolicLink(Path.of(path)).toString().contains(tag)) {
        return Optional.empty();
      }
      try (FileChannel file = FileChannel.open(Path.of(path), READ, WRITE)) {
        return Optional.of(file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena));
      }
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    arena.close();
  }
}
