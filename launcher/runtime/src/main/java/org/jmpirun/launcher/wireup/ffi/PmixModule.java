package org.jmpirun.launcher.wireup.ffi;

import static org.jmpirun.launcher.wireup.ffi.PmixStructs.readApps;
import static org.jmpirun.launcher.wireup.ffi.PmixStructs.readInfos;
import static org.jmpirun.launcher.wireup.ffi.PmixStructs.readProc;
import static org.jmpirun.launcher.wireup.ffi.PmixStructs.readProcs;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.jmpirun.base.ffi.CMemory;
import org.jspecify.annotations.Nullable;

/** A {@code pmix_server_module_t}: the table through which libpmix calls a {@link PmixHost}. */
final class PmixModule {
  /** More than any version has; each appends to the table. */
  private static final int SLOTS = 64;

  private static final int GROUP_DESTRUCT = 1;

  private enum Function {
    CLIENT_CONNECTED(0),
    CLIENT_FINALIZED(1),
    ABORT(2),
    FENCE(3),
    DIRECT_MODEX(4),
    PUBLISH(5),
    LOOKUP(6),
    UNPUBLISH(7),
    SPAWN(8),
    CONNECT(9),
    DISCONNECT(10),
    LOG(17),
    GROUP(25);

    final int slot;

    Function(int slot) {
      this.slot = slot;
    }
  }

  /** Lasts as long as the process, and is made before there is a host, while options are read. */
  private static final long TABLE = writeTable();

  private static volatile @Nullable PmixHost current;

  private PmixModule() {}

  static long table() {
    return TABLE;
  }

  static void leadTo(PmixHost host) {
    current = host;
  }

  private static long writeTable() {
    long address = new CMemory().allocate(SLOTS * Long.BYTES);
    ByteBuffer table = CMemory.view(address, SLOTS * Long.BYTES);
    for (Function function : Function.values()) {
      long pointer = Upcall.pointer(a -> call(Objects.requireNonNull(current), function, a));
      table.putLong(function.slot * Long.BYTES, pointer);
    }
    return address;
  }

  /**
   * The arguments are in the order of the typedefs in pmix_server.h, and stay libpmix's. Newer
   * headers give a fence's data to the host, but that of 4.2 forbids freeing it.
   */
  private static int call(PmixHost host, Function function, long[] a) {
    if (function == Function.GROUP && (int) a[0] == GROUP_DESTRUCT) {
      // We keep nothing of a group. Given any other answer, libpmix 5.0 asks twice and hangs.
      return PmixStatus.OPERATION_SUCCEEDED;
    }
    switch (function) {
      case CLIENT_CONNECTED -> host.connected(readProc(a[0]));
      case CLIENT_FINALIZED -> host.finalized(readProc(a[0]));
      case ABORT -> host.aborted(readProc(a[0]), (int) a[2]);
      case FENCE ->
          host.fence(
              readProcs(a[0], a[1]), CMemory.bytes(a[4], a[5]), new PmixReply.Data(a[6], a[7]));
      case DIRECT_MODEX -> host.fetch(readProc(a[0]), new PmixReply.Data(a[3], a[4]));
      case PUBLISH ->
          host.publish(readProc(a[0]), readInfos(a[1], a[2]), new PmixReply.Status(a[3], a[4]));
      case LOOKUP ->
          host.lookUp(
              CMemory.strings(a[1]), readInfos(a[2], a[3]), new PmixReply.Lookup(a[4], a[5]));
      case UNPUBLISH ->
          host.unpublish(readProc(a[0]), CMemory.strings(a[1]), new PmixReply.Status(a[4], a[5]));
      case SPAWN ->
          host.spawn(
              readProc(a[0]),
              readInfos(a[1], a[2]),
              readApps(a[3], a[4]),
              new PmixReply.Spawn(a[5], a[6]));
      case CONNECT, DISCONNECT ->
          host.meet(readProcs(a[0], a[1]), new PmixReply.Status(a[4], a[5]));
      case LOG -> host.log(readInfos(a[1], a[2]), new PmixReply.Status(a[5], a[6]));
      case GROUP -> group(host, a);
    }
    boolean answered = function.slot <= Function.ABORT.slot;
    return answered ? PmixStatus.OPERATION_SUCCEEDED : PmixStatus.SUCCESS;
  }

  private static void group(PmixHost host, long[] a) {
    PmixValue data = PmixInfo.find(readInfos(a[4], a[5]), PmixReply.Group.DATA).orElse(null);
    host.group(
        CMemory.string(a[1]),
        readProcs(a[2], a[3]),
        data instanceof PmixValue.Bytes object ? object.bytes() : new byte[0],
        new PmixReply.Group(a[6], a[7]));
  }
}
