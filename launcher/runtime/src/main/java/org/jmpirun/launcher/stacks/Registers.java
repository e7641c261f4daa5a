package org.jmpirun.launcher.stacks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A thread's general registers.
 *
 * @param values in the order of the CPU's DWARF numbers
 */
record Registers(List<Long> values, long programCounter) {
  private static final boolean X86 = System.getProperty("os.arch").equals("amd64");

  /**
   * Where {@code user_regs_struct} has rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8 to r15 and rip.
   */
  private static final int[] X86_PLACES = {
    10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0, 16
  };

  /** On aarch64 the kernel's order is DWARF's: x0 to x30, and sp. The pc follows. */
  private static final int[] PLACES = X86 ? X86_PLACES : IntStream.range(0, 32).toArray();

  private static final int KERNEL_PC = X86 ? 16 : 32;
  private static final int DWARF_SP = X86 ? 7 : 31;
  private static final int LINK_REGISTER = 30;

  static final int COUNT = PLACES.length;

  static Registers fromKernel(long[] registers) {
    List<Long> values = Arrays.stream(PLACES).mapToObj(place -> registers[place]).toList();
    return new Registers(values, registers[KERNEL_PC]);
  }

  /**
   * The caller's, for a function that has yet to run an instruction. The counter is within the
   * call.
   *
   * @param topOfStack the word at the stack pointer, where x86-64 has the return address
   */
  Registers beforeCall(long topOfStack) {
    List<Long> callers = new ArrayList<>(values);
    if (X86) {
      callers.set(DWARF_SP, stackPointer() + Long.BYTES);
    }
    return new Registers(callers, (X86 ? topOfStack : values.get(LINK_REGISTER)) - 1);
  }

  long stackPointer() {
    return values.get(DWARF_SP);
  }
}
