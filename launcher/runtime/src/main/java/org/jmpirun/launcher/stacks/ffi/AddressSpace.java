package org.jmpirun.launcher.stacks.ffi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jmpirun.base.ffi.CCallback;
import org.jmpirun.base.ffi.CMemory;
import org.jspecify.annotations.Nullable;

/** A process's code as libdw sees it (a {@code Dwfl}), on which copied stacks are unwound. */
public final class AddressSpace implements AutoCloseable {
  /** An ELF file, and where it was mapped. */
  public record Module(String path, long start, long end) {}

  /** libdw is shown one thread at a time, under this id. */
  private static final int THREAD_ID = 1;

  private static final int MOST_FRAMES = 256;
  private static final int DWARF_CB_OK = 0;
  private static final int DWARF_CB_ABORT = 1;

  private static final long NEXT_THREAD = CCallback.pointer(_ -> THREAD_ID);
  private static final long READ_MEMORY = CCallback.pointer(a -> walk().read(a[1], a[2]) ? 1 : 0);
  private static final long SET_REGISTERS = CCallback.pointer(a -> walk().begin(a[0]) ? 1 : 0);
  private static final long ADD_FRAME =
      CCallback.pointer(a -> walk().add(a[0]) ? DWARF_CB_OK : DWARF_CB_ABORT);

  /** What the callbacks serve. One thread uses this class. */
  private static @Nullable Walk current;

  private final Libdw libdw;
  private final CMemory memory = new CMemory();
  private final long dwfl;

  public AddressSpace(Libdw libdw, List<Module> modules) {
    this.libdw = libdw;
    long findElf = libdw.function("dwfl_linux_proc_find_elf").address();
    long findDebugInfo = libdw.function("dwfl_standard_find_debuginfo").address();
    dwfl = libdw.call("dwfl_begin", words(List.of(findElf, findDebugInfo, 0L, 0L)));
    for (Module module : modules) {
      libdw.call("dwfl_report_module", dwfl, memory.copy(module.path), module.start, module.end);
    }
    libdw.call("dwfl_report_end", dwfl);
    long threadCallbacks = words(List.of(NEXT_THREAD, 0L, READ_MEMORY, SET_REGISTERS, 0L, 0L));
    libdw.call("dwfl_attach_state", dwfl, 0, THREAD_ID, threadCallbacks);
  }

  /**
   * An address within the running instruction, then one within each call that led to it. There is
   * always the first.
   *
   * @param registers by DWARF number
   */
  public List<Long> unwind(List<Long> registers, long counter, long stackStart, byte[] stack) {
    Walk walk = new Walk(registers, counter, stackStart, stack);
    makeCurrent(walk);
    // It fails at the end of most stacks; the frames up to there are good.
    libdw.call("dwfl_getthread_frames", dwfl, THREAD_ID, ADD_FRAME);
    return walk.addresses.isEmpty() ? List.of(counter) : walk.addresses;
  }

  /** A {@code Dwfl_Module}, for {@link SourceLocations}. */
  public long moduleAt(long address) {
    return libdw.call("dwfl_addrmodule", dwfl, address);
  }

  @Override
  public void close() {
    libdw.call("dwfl_end", dwfl);
    memory.close();
  }

  private static void makeCurrent(Walk walk) {
    current = walk;
  }

  private static Walk walk() {
    return Objects.requireNonNull(current);
  }

  private long words(List<Long> values) {
    long bytes = (long) values.size() * Long.BYTES;
    long address = memory.allocate(bytes);
    values.forEach(CMemory.view(address, bytes)::putLong);
    return address;
  }

  private final class Walk {
    final List<Long> addresses = new ArrayList<>();
    private final List<Long> registers;
    private final long counter;
    private final long stackStart;
    private final ByteBuffer stack;
    private final long results = memory.allocate(2 * Long.BYTES);

    Walk(List<Long> registers, long counter, long stackStart, byte[] stack) {
      this.registers = registers;
      this.counter = counter;
      this.stackStart = stackStart;
      this.stack = ByteBuffer.wrap(stack).order(ByteOrder.nativeOrder());
    }

    boolean begin(long thread) {
      libdw.call("dwfl_thread_state_register_pc", thread, counter);
      return libdw.callBoolean(
          "dwfl_thread_state_registers", thread, 0, registers.size(), words(registers));
    }

    boolean read(long address, long result) {
      long offset = address - stackStart;
      boolean copied = offset >= 0 && offset <= stack.limit() - Long.BYTES;
      if (copied) {
        CMemory.view(result, Long.BYTES).putLong(stack.getLong((int) offset));
      }
      return copied;
    }

    boolean add(long frame) {
      if (!libdw.callBoolean("dwfl_frame_pc", frame, results, results + Long.BYTES)) {
        return false;
      }
      // A return address follows its call, and may belong to the next line or function.
      boolean running = CMemory.view(results + Long.BYTES, 1).get() != 0;
      addresses.add(CMemory.pointer(results) - (running ? 0 : 1));
      return addresses.size() < MOST_FRAMES;
    }
  }
}
