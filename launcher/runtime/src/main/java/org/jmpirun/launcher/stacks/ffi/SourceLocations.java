package org.jmpirun.launcher.stacks.ffi;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.ffi.CMemory;

/** Looks an address up in a module's symbols and debug information. */
public final class SourceLocations {
  /**
   * The function is empty without a symbol, and the source without debug information.
   *
   * @param offset from the symbol's start
   * @param source such as {@code ring.c:12}
   */
  public record Location(String function, long offset, String source) {}

  private static final int DW_TAG_INLINED_SUBROUTINE = 0x1d;
  private static final int DW_TAG_SUBPROGRAM = 0x2e;
  private static final int DW_AT_NAME = 0x03;
  private static final int DW_AT_CALL_FILE = 0x58;
  private static final int DW_AT_CALL_LINE = 0x59;
  private static final int DW_AT_LINKAGE_NAME = 0x6e;
  private static final int DIE_BYTES = 32;
  private static final int SYMBOL_SIZE_OFFSET = 16;
  private static final int LONGEST_JUMP = 16;

  /** Room for any result: a symbol, an attribute or a number. */
  private static final int RESULT_BYTES = 32;

  private final Libdw libdw;
  private final long module;
  private final long address;

  public SourceLocations(Libdw libdw, long module, long address) {
    this.libdw = libdw;
    this.module = module;
    this.address = address;
  }

  /** The functions that were inlined at the address, and last the one that holds it. */
  public List<Location> innermostFirst() {
    try (CMemory memory = new CMemory()) {
      List<Location> locations = new ArrayList<>();
      String source = line(memory);
      long bias = result(memory);
      long unit = libdw.call("dwfl_module_addrdie", module, address, bias);
      for (long call : inlinedCalls(unit, address - CMemory.pointer(bias), memory)) {
        locations.add(new Location(nameOf(call, memory), 0, source));
        source = callSite(unit, call, memory);
      }
      long offset = result(memory);
      long symbol = libdw.call("dwfl_module_addrinfo", module, address, offset, result(memory));
      String name = libdw.readableName(CMemory.string(symbol));
      locations.add(
          symbol == 0
              ? behindJump(source, memory)
              : new Location(name, CMemory.pointer(offset), source));
      return locations;
    }
  }

  /** Intel's PMPI_Recv is one jump to the function that follows it, which has no symbol. */
  private Location behindJump(String source, CMemory memory) {
    long symbol = result(memory);
    long start = result(memory);
    long nearest = 0;
    String jump = "";
    for (int i = libdw.callInt("dwfl_module_getsymtab", module) - 1; i > 0; i--) {
      long name = libdw.call("dwfl_module_getsym_info", module, i, symbol, start);
      long at = CMemory.pointer(start);
      if (at > nearest && at <= address) {
        boolean tiny = CMemory.pointer(symbol + SYMBOL_SIZE_OFFSET) <= LONGEST_JUMP;
        nearest = at;
        jump = tiny && CMemory.string(name).matches("P?MPI_.*") ? CMemory.string(name) : "";
      }
    }
    return new Location(jump, address - nearest, source);
  }

  private String line(CMemory memory) {
    long line = libdw.call("dwfl_module_getsrc", module, address);
    long number = result(memory);
    long file = line == 0 ? 0 : libdw.call("dwfl_lineinfo", line, 0, number);
    return source(file, CMemory.integer(number));
  }

  /**
   * The scopes at an address lead out through an inlined function's definition. Those of the
   * innermost scope itself lead through its callers.
   */
  private List<Long> inlinedCalls(long unit, long unbiased, CMemory memory) {
    List<Long> calls = new ArrayList<>();
    long atAddress = result(memory);
    if (unit == 0 || libdw.callInt("dwarf_getscopes", unit, unbiased, atAddress) <= 0) {
      return calls;
    }
    long around = result(memory);
    int count = libdw.callInt("dwarf_getscopes_die", CMemory.pointer(atAddress), around);
    for (int i = 0; i < count; i++) {
      long scope = CMemory.pointer(around) + (long) i * DIE_BYTES;
      int tag = libdw.callInt("dwarf_tag", scope);
      if (tag == DW_TAG_SUBPROGRAM) {
        break;
      } else if (tag == DW_TAG_INLINED_SUBROUTINE) {
        calls.add(memory.copy(CMemory.bytes(scope, DIE_BYTES)));
      }
    }
    CMemory.FREE.call(CMemory.pointer(atAddress));
    CMemory.FREE.call(CMemory.pointer(around));
    return calls;
  }

  private String nameOf(long call, CMemory memory) {
    long linkageName = attribute(call, DW_AT_LINKAGE_NAME, memory);
    long name = linkageName != 0 ? linkageName : attribute(call, DW_AT_NAME, memory);
    return libdw.readableName(CMemory.string(libdw.call("dwarf_formstring", name)));
  }

  private String callSite(long unit, long call, CMemory memory) {
    long files = result(memory);
    if (libdw.callInt("dwarf_getsrcfiles", unit, files) != 0) {
      return "";
    }
    long index = number(call, DW_AT_CALL_FILE, memory);
    long file = libdw.call("dwarf_filesrc", CMemory.pointer(files), index);
    return source(file, number(call, DW_AT_CALL_LINE, memory));
  }

  private long number(long die, int name, CMemory memory) {
    long value = result(memory);
    libdw.call("dwarf_formudata", attribute(die, name, memory), value);
    return CMemory.pointer(value);
  }

  private long attribute(long die, int name, CMemory memory) {
    return libdw.call("dwarf_attr_integrate", die, name, result(memory));
  }

  private static long result(CMemory memory) {
    return memory.allocate(RESULT_BYTES);
  }

  private static String source(long file, long line) {
    String path = CMemory.string(file);
    return path.isEmpty() ? "" : path.substring(path.lastIndexOf('/') + 1) + ":" + line;
  }
}
