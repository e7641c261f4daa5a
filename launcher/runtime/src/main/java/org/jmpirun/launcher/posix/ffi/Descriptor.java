package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;

/** An open file, pipe or terminal. Buffers must be direct. No child inherits one unasked. */
public record Descriptor(int number) implements AutoCloseable {
  public static final Descriptor STDIN = new Descriptor(0);
  public static final Descriptor STDOUT = new Descriptor(1);
  public static final Descriptor STDERR = new Descriptor(2);

  private static final int O_RDWR = 2;
  private static final int O_NOCTTY = 0x100;
  private static final int F_SETFL = 4;
  private static final int F_SETPIPE_SZ = 1031;
  private static final int FIONREAD = 0x541B;
  private static final int SEEK_SET = 0;
  private static final int SEEK_CUR = 1;
  private static final int SPLICE_F_NONBLOCK = 2;
  private static final int TCSANOW = 0;
  private static final int TERMIOS_BYTES = 64;
  private static final int TERMINAL_NAME_BYTES = 64;

  /** What is written to one end is read from the other. */
  public record Pipe(Descriptor readEnd, Descriptor writeEnd) {}

  public static Pipe pipe() throws IOException {
    try (CMemory memory = new CMemory()) {
      long ends = memory.allocate(2 * Integer.BYTES);
      Libc.checked("pipe2", ends, Libc.O_CLOEXEC);
      return new Pipe(
          new Descriptor(CMemory.integer(ends)),
          new Descriptor(CMemory.integer(ends + Integer.BYTES)));
    }
  }

  /** A pipe whose writer sees a terminal. It changes no byte. */
  public static Pipe pseudoTerminal() throws IOException {
    int flags = O_RDWR | O_NOCTTY | Libc.O_CLOEXEC;
    Descriptor master = new Descriptor(Libc.checked("posix_openpt", flags));
    try (CMemory memory = new CMemory()) {
      long name = memory.allocate(TERMINAL_NAME_BYTES);
      Libc.checked("unlockpt", master.number);
      Libc.call("ptsname_r", master.number, name, TERMINAL_NAME_BYTES);
      Descriptor terminal = new Descriptor(Libc.checked("open", name, flags));
      long modes = memory.allocate(TERMIOS_BYTES);
      Libc.call("tcgetattr", terminal.number, modes);
      Libc.call("cfmakeraw", modes);
      Libc.call("tcsetattr", terminal.number, TCSANOW, modes);
      return new Pipe(master, terminal);
    } catch (IOException e) {
      master.close();
      throw e;
    }
  }

  public static Descriptor nullDevice() throws IOException {
    try (CMemory memory = new CMemory()) {
      long name = memory.copy("/dev/null");
      return new Descriptor(Libc.checked("open", name, O_RDWR | Libc.O_CLOEXEC));
    }
  }

  /** A second descriptor for the same open file. */
  public Descriptor duplicate() throws IOException {
    return new Descriptor(Libc.checked("fcntl", number, Libc.F_DUPFD_CLOEXEC, 0));
  }

  /** Given a pipe's write end, opens another read end. */
  public Descriptor openReadEnd() throws IOException {
    try (CMemory memory = new CMemory()) {
      long name = memory.copy(path().toString());
      return new Descriptor(Libc.checked("open", name, Libc.O_NONBLOCK | Libc.O_CLOEXEC));
    }
  }

  /** How many bytes wait in a pipe. Either end can tell. */
  public int unreadBytes() {
    try (CMemory memory = new CMemory()) {
      long count = memory.allocate(Integer.BYTES);
      Libc.call("ioctl", number, FIONREAD, count);
      return CMemory.integer(count);
    }
  }

  /** Moves back in a file. A pipe or a terminal stays as it is. */
  public void rewind(long bytes) {
    Libc.call("lseek", number, -bytes, SEEK_CUR);
  }

  /** Empty for a pipe or a terminal. */
  public OptionalLong position() {
    long position = Libc.function("lseek").call(number, 0, SEEK_CUR);
    return position < 0 ? OptionalLong.empty() : OptionalLong.of(position);
  }

  public void moveTo(long position) {
    Libc.call("lseek", number, position, SEEK_SET);
  }

  public Descriptor nonBlocking() {
    Libc.call("fcntl", number, F_SETFL, Libc.O_NONBLOCK);
    return this;
  }

  /** Asks for a pipe of this size, which the kernel may refuse. */
  public void resize(int bytes) {
    Libc.call("fcntl", number, F_SETPIPE_SZ, bytes);
  }

  /** Whether both lead to the same file, pipe or terminal, as after {@code 2>&1}. */
  public boolean isSameFile(Descriptor other) {
    try {
      return Files.isSameFile(path(), other.path());
    } catch (IOException closed) {
      return false;
    }
  }

  public boolean isTerminal() {
    return Libc.call("isatty", number) == 1;
  }

  /** Whether this is our terminal and another job has it, so that a read would stop us. */
  public boolean isTerminalOfAnotherJob() {
    int foreground = Libc.call("tcgetpgrp", number);
    return foreground > 0 && foreground != Libc.call("getpgrp");
  }

  /**
   * Reads what is there, which may be nothing.
   *
   * @return false at the end of input, which a pseudo-terminal reports as an error
   */
  public boolean read(ByteBuffer buffer) {
    int count = transfer("read", buffer);
    return count > 0 || (count < 0 && isTransient(CFunction.errno()));
  }

  /** Copies what waits in a pipe, and leaves it there. Returns false if that gives nothing. */
  public boolean peek(ByteBuffer buffer) {
    try {
      Pipe copy = pipe();
      try (Descriptor from = copy.readEnd;
          Descriptor to = copy.writeEnd) {
        return Libc.call("tee", number, to.number, buffer.remaining(), SPLICE_F_NONBLOCK) > 0
            && from.read(buffer);
      }
    } catch (IOException noDescriptorsLeft) {
      return false;
    }
  }

  /** Writes what fits now, if the descriptor is non-blocking. */
  public void write(ByteBuffer buffer) throws IOException {
    if (transfer("write", buffer) < 0 && !isTransient(CFunction.errno())) {
      throw Libc.failure(CFunction.errno());
    }
  }

  /** Waits for room even where another process, such as ssh, has made the file non-blocking. */
  public void writeAll(ByteBuffer buffer) throws IOException {
    for (write(buffer); buffer.hasRemaining(); write(buffer)) {
      Poller.awaitRoom(this);
    }
  }

  @Override
  public void close() {
    Libc.call("close", number);
  }

  private Path path() {
    return Path.of("/proc/self/fd/" + number);
  }

  private int transfer(String function, ByteBuffer buffer) {
    long address = MemorySegment.ofBuffer(buffer).address();
    int count = Libc.call(function, number, address, buffer.remaining());
    buffer.position(buffer.position() + Math.max(count, 0));
    return count;
  }

  private static boolean isTransient(int errno) {
    return errno == Libc.EAGAIN || errno == Libc.EINTR;
  }

  // Written out, since a JVM takes 24 ms to link its first generated pair.
  @Override
  public boolean equals(Object other) {
    return other instanceof Descriptor that && number == that.number;
  }

  @Override
  public int hashCode() {
    return number;
  }
}
