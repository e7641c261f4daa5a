package org.jmpirun.launcher.stacks;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.posix.ProcFiles;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.posix.ffi.TracedThread;
import org.jmpirun.launcher.stacks.ProcessSnapshot.ThreadSnapshot;

/** Takes the snapshot of a running process. Each thread stands still only while it is copied. */
final class LiveSnapshots {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(2);
  private static final int MOST_THREADS = 64;

  /** x86-64 lets a function keep data this far below the stack pointer. */
  private static final int RED_ZONE = 128;

  /** Other threads have small stacks, and there may be many. */
  private static final int OTHER_THREADS_DIVISOR = 8;

  private LiveSnapshots() {}

  /**
   * Call it on a thread that then ends; see {@link TracedThread}.
   *
   * @param stackBytes the most to copy of the main thread's stack
   * @throws IOException that says, for the user, why there is none
   */
  static ProcessSnapshot take(int pid, int stackBytes) throws IOException {
    ProcFiles process = ProcFiles.of(pid);
    MemoryMap map = MemoryMap.parse(process.read("maps"));
    List<ThreadSnapshot> threads = new ArrayList<>();
    try {
      threads.add(copy(pid, map, stackBytes));
    } catch (IOException e) {
      boolean refused = e instanceof SystemError error && error.errno() == SystemError.EPERM;
      throw new IOException(
          refused ? TraceObstacles.whyRefused(process) : TraceObstacles.whyNoStop(process), e);
    }
    try {
      for (int id : process.threads().stream().skip(1).limit(MOST_THREADS).toList()) {
        try {
          threads.add(copy(id, map, stackBytes / OTHER_THREADS_DIVISOR));
        } catch (SystemError ended) {
          // The others still tell.
        }
      }
    } catch (IOException stuck) {
      // It stays traced until our thread ends, so that must be now.
    }
    return new ProcessSnapshot(readable(pid, map.codeFiles()), threads);
  }

  private static ThreadSnapshot copy(int id, MemoryMap map, int mostBytes) throws IOException {
    String name = ProcFiles.of(id).read("task/" + id + "/comm");
    try (TracedThread thread = TracedThread.stop(id, STOP_LIMIT);
        RandomAccessFile memory = new RandomAccessFile("/proc/" + id + "/mem", "r")) {
      Registers registers = Registers.fromKernel(thread.registers());
      long top = registers.stackPointer();
      // A stack may have grown, or a thread begun, since the map was read.
      MemoryMap.Region region =
          map.regionAt(top)
              .or(() -> MemoryMap.parse(ProcFiles.of(id).read("maps")).regionAt(top))
              .orElse(new MemoryMap.Region(top, top, false, ""));
      long start = Math.max(region.start(), top - RED_ZONE);
      byte[] stack = new byte[(int) Math.min(region.end() - start, mostBytes)];
      memory.seek(start);
      memory.readFully(stack);
      return new ThreadSnapshot(id, name, registers, start, stack);
    }
  }

  /** The process may be in a container, and its program may have been built again since. */
  private static List<MappedFile> readable(int pid, List<MappedFile> files) throws IOException {
    Path folder = Path.of("/proc/" + pid);
    String program = Files.readSymbolicLink(folder.resolve("exe")).toString();
    boolean ourRoot = Files.isSameFile(folder.resolve("root"), Path.of("/"));
    List<MappedFile> readable = new ArrayList<>();
    for (MappedFile file : files) {
      if (file.path().equals(program) && program.endsWith(MappedFile.DELETED)) {
        readable.add(file.readingFrom(folder + "/exe"));
      } else {
        readable.add(ourRoot ? file : file.readingFrom(folder + "/root" + file.path()));
      }
    }
    return readable;
  }
}
