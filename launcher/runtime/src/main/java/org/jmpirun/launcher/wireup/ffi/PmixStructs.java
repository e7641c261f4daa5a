package org.jmpirun.launcher.wireup.ffi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jmpirun.base.RawText;
import org.jmpirun.base.ffi.CMemory;

/** The structures of pmix_common.h on 64-bit little-endian Linux, the same in PMIx 4 and 5. */
final class PmixStructs {
  private static final int NAMESPACE_BYTES = 256;
  private static final int KEY_BYTES = 512;
  private static final int PROC_BYTES = 260;
  private static final int VALUE_BYTES = 32;
  private static final int VALUE_DATA = 8;
  private static final int INFO_BYTES = 552;
  private static final int INFO_VALUE = 520;
  private static final int PDATA_BYTES = 808;
  private static final int PDATA_VALUE = 776;
  private static final int DATA_ARRAY_BYTES = 24;
  private static final int APP_BYTES = 56;

  private static final short STRING = 3;
  private static final short PROC = 22;
  private static final short INFO = 24;
  private static final short BYTE_OBJECT = 27;
  private static final short DATA_ARRAY = 39;
  private static final short TOPOLOGY = 56;

  private PmixStructs() {}

  static PmixProc readProc(long address) {
    return new PmixProc(
        CMemory.string(address), CMemory.view(address, PROC_BYTES).getInt(NAMESPACE_BYTES));
  }

  static List<PmixProc> readProcs(long array, long count) {
    List<PmixProc> procs = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      procs.add(readProc(array + i * PROC_BYTES));
    }
    return procs;
  }

  static List<PmixInfo> readInfos(long array, long count) {
    List<PmixInfo> infos = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      long info = array + i * INFO_BYTES;
      infos.add(new PmixInfo(CMemory.string(info), readValue(info + INFO_VALUE)));
    }
    return infos;
  }

  static List<PmixApp> readApps(long array, long count) {
    List<PmixApp> apps = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      ByteBuffer app = CMemory.view(array + i * APP_BYTES, APP_BYTES);
      apps.add(
          new PmixApp(
              CMemory.string(app.getLong()),
              CMemory.strings(app.getLong()),
              CMemory.strings(app.getLong()),
              CMemory.string(app.getLong()),
              (int) app.getLong(),
              readInfos(app.getLong(), app.getLong())));
    }
    return apps;
  }

  /** Of a type that has no record of its own, only the first word is kept. */
  private static PmixValue readValue(long address) {
    ByteBuffer value = CMemory.view(address, VALUE_BYTES);
    short type = value.getShort();
    long word = value.position(VALUE_DATA).getLong();
    return switch (type) {
      case STRING -> new PmixValue.Text(CMemory.string(word));
      case BYTE_OBJECT -> new PmixValue.Bytes(CMemory.bytes(word, value.getLong()));
      default -> new PmixValue.Scalar(type, word);
    };
  }

  static long write(CMemory memory, PmixProc proc) {
    return writeProcs(memory, List.of(proc));
  }

  private static long writeProcs(CMemory memory, List<PmixProc> procs) {
    long address = memory.allocate((long) procs.size() * PROC_BYTES);
    ByteBuffer array = CMemory.view(address, (long) procs.size() * PROC_BYTES);
    for (int i = 0; i < procs.size(); i++) {
      putProc(array, i * PROC_BYTES, procs.get(i));
    }
    return address;
  }

  static long writeInfos(CMemory memory, List<PmixInfo> infos) {
    long address = memory.allocate((long) infos.size() * INFO_BYTES);
    ByteBuffer array = CMemory.view(address, (long) infos.size() * INFO_BYTES);
    for (int i = 0; i < infos.size(); i++) {
      putName(array, i * INFO_BYTES, KEY_BYTES, infos.get(i).key());
      putValue(memory, array.position(i * INFO_BYTES + INFO_VALUE), infos.get(i).value());
    }
    return address;
  }

  static PmixValue writeTopology(CMemory memory, long hwlocTopology) {
    long address = memory.allocate(2 * Long.BYTES);
    CMemory.view(address, 2 * Long.BYTES).putLong(memory.copy("hwloc")).putLong(hwlocTopology);
    return new PmixValue.Scalar(TOPOLOGY, address);
  }

  /** Moves the byte object of a written info to a block of its own, for libpmix to free. */
  static void giveAwayBytes(long info) {
    ByteBuffer object = CMemory.view(info + INFO_VALUE + VALUE_DATA, 2 * Long.BYTES);
    byte[] bytes = CMemory.bytes(object.getLong(), object.getLong());
    long block = CMemory.resize(0, bytes.length);
    CMemory.view(block, bytes.length).put(bytes);
    object.putLong(0, block);
  }

  static long writePublished(CMemory memory, List<PmixReply.Published> entries) {
    long address = memory.allocate((long) entries.size() * PDATA_BYTES);
    ByteBuffer array = CMemory.view(address, (long) entries.size() * PDATA_BYTES);
    for (int i = 0; i < entries.size(); i++) {
      PmixInfo info = entries.get(i).info();
      putProc(array, i * PDATA_BYTES, entries.get(i).owner());
      putName(array, i * PDATA_BYTES + PROC_BYTES, KEY_BYTES, info.key());
      putValue(memory, array.position(i * PDATA_BYTES + PDATA_VALUE), info.value());
    }
    return address;
  }

  private static void putProc(ByteBuffer to, int offset, PmixProc proc) {
    putName(to, offset, NAMESPACE_BYTES, proc.namespace());
    to.putInt(offset + NAMESPACE_BYTES, proc.rank());
  }

  private static void putName(ByteBuffer to, int offset, int room, String name) {
    byte[] bytes = RawText.encode(name);
    to.put(offset, Arrays.copyOf(bytes, Math.min(bytes.length, room - 1)));
  }

  /** The type is written as a whole word, which covers the padding after it. */
  private static void putValue(CMemory memory, ByteBuffer to, PmixValue value) {
    switch (value) {
      case PmixValue.Text(String text) -> to.putLong(STRING).putLong(memory.copy(text));
      case PmixValue.Bytes(byte[] bytes) ->
          to.putLong(BYTE_OBJECT).putLong(memory.copy(bytes)).putLong(bytes.length);
      case PmixValue.Scalar(int type, long bits) -> to.putLong(type).putLong(bits);
      case PmixValue.Proc(PmixProc proc) -> to.putLong(PROC).putLong(write(memory, proc));
      case PmixValue.Procs(List<PmixProc> procs) ->
          putArray(memory, to, PROC, procs.size(), writeProcs(memory, procs));
      case PmixValue.Infos(List<PmixInfo> infos) ->
          putArray(memory, to, INFO, infos.size(), writeInfos(memory, infos));
    }
  }

  private static void putArray(CMemory memory, ByteBuffer to, short type, int size, long elements) {
    long header = memory.allocate(DATA_ARRAY_BYTES);
    CMemory.view(header, DATA_ARRAY_BYTES).putLong(type).putLong(size).putLong(elements);
    to.putLong(DATA_ARRAY).putLong(header);
  }
}
