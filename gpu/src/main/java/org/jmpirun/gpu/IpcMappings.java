package org.jmpirun.gpu;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jmpirun.gpu.ffi.DeviceRegion;

/**
 * The buffers that the leader has mapped from the other ranks. Mapping takes as long as thirty
 * small collectives, so mappings are kept. With each call a rank writes the leader a note that
 * names its buffers and retires those closed since; their memory is freed after that call.
 */
final class IpcMappings {
  /** More than a call can add, so retiring keeps up. */
  private static final int MOST_RETIRED = 16;

  static final int NOTE_BYTES =
      (1 + MOST_RETIRED) * Long.BYTES + 2 * (2 * Long.BYTES + CudaContext.IPC_HANDLE_BYTES);

  /** A rank's buffers, at the leader's addresses. */
  record Buffers(long send, long receive) {}

  private record Foreign(int rank, long address) {}

  private final CudaContext context;
  private final Map<DeviceAllocation, byte[]> exported = new HashMap<>();
  private final List<DeviceAllocation> retired = new ArrayList<>();
  private final Map<Foreign, Long> mapped = new HashMap<>();

  IpcMappings(CudaContext context) {
    this.context = context;
  }

  void writeNote(ByteBuffer note, CollectiveCall call) {
    for (DeviceAllocation memory : exported.keySet()) {
      if (memory.isClosed() && retired.size() < MOST_RETIRED) {
        retired.add(memory);
      }
    }
    note.putLong(retired.size());
    retired.forEach(memory -> note.putLong(memory.handle()));
    for (DeviceRegion region : List.of(call.send(), call.receive())) {
      note.putLong(region.allocation().handle()).putLong(region.offset());
      note.put(exported.computeIfAbsent(region.allocation(), this::export));
    }
  }

  Buffers readNote(ByteBuffer note, int rank) {
    for (long count = note.getLong(); count > 0; count--) {
      Long address = mapped.remove(new Foreign(rank, note.getLong()));
      if (address != null) {
        context.unmap(address);
      }
    }
    return new Buffers(locate(note, rank), locate(note, rank));
  }

  /** For when the leader has acted on the latest note. */
  void releaseRetired() {
    for (DeviceAllocation memory : retired) {
      exported.remove(memory);
      memory.release();
    }
    retired.clear();
  }

  void unmapAll() {
    mapped.values().forEach(context::unmap);
    mapped.clear();
  }

  void releaseAll() {
    exported.keySet().forEach(DeviceAllocation::release);
    exported.clear();
  }

  private byte[] export(DeviceAllocation memory) {
    byte[] handle = context.export(memory);
    memory.hold();
    return handle;
  }

  private long locate(ByteBuffer note, int rank) {
    Foreign memory = new Foreign(rank, note.getLong());
    long offset = note.getLong();
    byte[] handle = new byte[CudaContext.IPC_HANDLE_BYTES];
    note.get(handle);
    return mapped.computeIfAbsent(memory, _ -> context.map(handle)) + offset;
  }
}
