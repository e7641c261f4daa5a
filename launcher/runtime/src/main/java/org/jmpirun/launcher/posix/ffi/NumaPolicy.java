package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.launcher.plan.MemoryPolicy;

/** The calling thread's NUMA memory policy, which the processes that it starts inherit. */
public final class NumaPolicy implements AutoCloseable {
  private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

  /** glibc has no wrappers for these system calls. */
  private static final int GET_MEMPOLICY = ARM ? 236 : 239;

  private static final int SET_MEMPOLICY = ARM ? 237 : 238;
  private static final int MPOL_PREFERRED = 1;
  private static final int MPOL_BIND = 2;
  private static final int MPOL_INTERLEAVE = 3;
  private static final int MOST_NODES = 1024;

  private final CMemory memory = new CMemory();
  private final long formerMode = memory.allocate(Integer.BYTES);
  private final long formerNodes = memory.allocate(MOST_NODES / Byte.SIZE);

  private NumaPolicy() {}

  /** The policy holds until the result is closed. */
  public static NumaPolicy set(MemoryPolicy.Mode mode, List<Integer> nodes) throws IOException {
    int code =
        switch (mode) {
          case PREFERRED -> MPOL_PREFERRED;
          case BIND -> MPOL_BIND;
          case INTERLEAVE -> MPOL_INTERLEAVE;
        };
    BitSet set = new BitSet();
    nodes.forEach(set::set);
    NumaPolicy policy = new NumaPolicy();
    long mask = policy.memory.copy(Arrays.copyOf(set.toByteArray(), MOST_NODES / Byte.SIZE));
    try {
      Libc.checked(
          "syscall", GET_MEMPOLICY, policy.formerMode, policy.formerNodes, MOST_NODES, 0, 0);
      Libc.checked("syscall", SET_MEMPOLICY, code, mask, MOST_NODES);
      return policy;
    } catch (IOException e) {
      policy.memory.close();
      throw e;
    }
  }

  @Override
  public void close() {
    Libc.call("syscall", SET_MEMPOLICY, CMemory.integer(formerMode), formerNodes, MOST_NODES);
    memory.close();
  }
}
