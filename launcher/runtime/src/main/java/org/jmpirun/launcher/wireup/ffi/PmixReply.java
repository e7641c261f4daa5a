package org.jmpirun.launcher.wireup.ffi;

import static org.jmpirun.launcher.wireup.ffi.PmixStatus.ERROR;
import static org.jmpirun.launcher.wireup.ffi.PmixStatus.NOT_FOUND;
import static org.jmpirun.launcher.wireup.ffi.PmixStatus.SUCCESS;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.CMemory;

/** The callbacks through which libpmix takes the answers to its requests, a class for each type. */
public final class PmixReply {
  private PmixReply() {}

  /** What a lookup found. */
  public record Published(PmixProc owner, PmixInfo info) {}

  /** A {@code pmix_op_cbfunc_t}. */
  public record Status(long function, long context) {
    public void send(boolean succeeded) {
      CFunction.at(function).call(succeeded ? SUCCESS : ERROR, context);
    }
  }

  /** A {@code pmix_lookup_cbfunc_t}. */
  public record Lookup(long function, long context) {
    public void send(List<Published> found) {
      try (CMemory memory = new CMemory()) {
        long array = found.isEmpty() ? 0 : PmixStructs.writePublished(memory, found);
        CFunction.at(function)
            .call(found.isEmpty() ? NOT_FOUND : SUCCESS, array, found.size(), context);
      }
    }
  }

  /** A {@code pmix_spawn_cbfunc_t}. */
  public record Spawn(long function, long context) {
    public void send(String namespace) {
      try (CMemory memory = new CMemory()) {
        long name = PmixStructs.write(memory, new PmixProc(namespace, 0));
        CFunction.at(function).call(SUCCESS, name, context);
      }
    }

    public void fail() {
      CFunction.at(function).call(ERROR, 0, context);
    }
  }

  /** The {@code pmix_info_cbfunc_t} of a group operation. */
  public record Group(long function, long context) {
    static final String DATA = "pmix.grp.endpt";

    public void send(List<PmixProc> members, long contextId, byte[] data) {
      List<PmixInfo> infos = new ArrayList<>();
      if (data.length > 0) {
        infos.add(new PmixInfo(DATA, new PmixValue.Bytes(data)));
      }
      infos.add(PmixInfo.size("pmix.grp.ctxid", contextId));
      infos.add(new PmixInfo("pmix.grp.mbrs", new PmixValue.Procs(members)));
      CMemory memory = new CMemory();
      long array = PmixStructs.writeInfos(memory, infos);
      if (data.length > 0) {
        PmixStructs.giveAwayBytes(array);
      }
      long release = Continuations.of(_ -> memory.close());
      CFunction.at(function)
          .call(SUCCESS, array, infos.size(), context, Continuations.RELEASE, release);
    }

    public void fail() {
      CFunction.at(function).call(ERROR, 0, 0, context, 0, 0);
    }
  }

  /** A {@code pmix_modex_cbfunc_t}. Its data grows outside the Java heap. */
  public static final class Data {
    private final CFunction function;
    private final long context;
    private long block;
    private long length;

    Data(long function, long context) {
      this.function = CFunction.at(function);
      this.context = context;
    }

    public void append(byte[] bytes) {
      if (bytes.length > 0) {
        block = CMemory.resize(block, length + bytes.length);
        CMemory.view(block + length, bytes.length).put(bytes);
        length += bytes.length;
      }
    }

    public void send() {
      function.call(SUCCESS, block, length, context, CMemory.FREE.address(), block);
    }

    public void fail() {
      function.call(NOT_FOUND, 0, 0, context, CMemory.FREE.address(), block);
    }
  }
}
