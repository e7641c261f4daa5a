package org.jmpirun.launcher.posix.ffi;

import java.nio.ByteBuffer;
import org.jmpirun.base.ffi.CMemory;

/** A resource limit of this process, which children inherit. It is unsigned. */
public enum Limit {
  STACK(3, "stack"),
  LOCKED_MEMORY(8, "locked-memory");

  public static final long UNLIMITED = -1;

  private final int resource;
  private final String description;

  Limit(int resource, String description) {
    this.resource = resource;
    this.description = description;
  }

  public String description() {
    return description;
  }

  public long get() {
    try (CMemory memory = new CMemory()) {
      return CMemory.view(softAndHard(memory), Long.BYTES).getLong();
    }
  }

  /** Comes as near as the hard limit allows, and returns the limit now in force. */
  public long set(long wanted) {
    try (CMemory memory = new CMemory()) {
      long address = softAndHard(memory);
      ByteBuffer limits = CMemory.view(address, 2 * Long.BYTES);
      long hard = limits.getLong(Long.BYTES);
      limits.putLong(0, Long.compareUnsigned(wanted, hard) < 0 ? wanted : hard);
      Libc.call("setrlimit", resource, address);
    }
    return get();
  }

  private long softAndHard(CMemory memory) {
    long limits = memory.allocate(2 * Long.BYTES);
    Libc.call("getrlimit", resource, limits);
    return limits;
  }
}
