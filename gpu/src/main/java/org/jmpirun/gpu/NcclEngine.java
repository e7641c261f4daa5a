package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.Nccl;
import org.jmpirun.gpu.ffi.NcclCommunicator;
import org.jmpirun.gpu.peers.Peers;

/** Collectives and sends by NCCL or RCCL, watched so that an error can't turn into a hang. */
final class NcclEngine implements CollectiveEngine {
  // How far a rank is with a step of connecting. The maximum over all ranks decides.
  private static final long DONE = 0;
  private static final long BUSY = 1;
  private static final long REFUSED = 2;

  private final Nccl nccl;
  private final Peers peers;
  private final CudaContext context;
  private final DeviceContext device;
  private final NcclCommunicator comm;
  private byte[] id = {};
  private String refusal = "";

  NcclEngine(DeviceContext device, Peers peers, Nccl nccl) {
    this.nccl = nccl;
    this.peers = peers;
    context = device.cuda();
    this.device = device;
    comm = new NcclCommunicator(nccl, context);
  }

  /**
   * Called by all ranks. If NCCL refuses any of them, all get the same reason, and are closed.
   * Newer versions connect the ranks only at the first collective, so one is tried.
   */
  Optional<String> connect() {
    try (DeviceAllocation word = new DeviceAllocation(context, Integer.BYTES, GpuException::new)) {
      DeviceRegion region = new DeviceRegion(word, 0, Integer.BYTES);
      CallSignature sum =
          new CallSignature(Collective.ALL_REDUCE, DataType.INT32, Reduction.SUM, 0, 1);
      boolean connected = false;
      try {
        connected =
            join() && succeedsEverywhere(() -> start(new CollectiveCall(sum, region, region)));
      } finally {
        if (!connected) {
          close();
        }
      }
      return connected
          ? Optional.empty()
          : peers.gather(refusal).stream().filter(reason -> !reason.isEmpty()).findFirst();
    }
  }

  @Override
  public void run(CollectiveCall call) {
    if (call.signature().collective() != Collective.ALL_TO_ALL
        || !call.send().overlaps(call.receive())) {
      complete(() -> start(call));
      return;
    }
    // The library can't do this one in place.
    long bytes = call.send().bytes();
    try (DeviceAllocation scratch = new DeviceAllocation(context, bytes, GpuException::new)) {
      DeviceRegion copy = new DeviceRegion(scratch, 0, bytes);
      context.copy(device.streamHandle(), call.send(), copy);
      run(new CollectiveCall(call.signature(), copy, call.receive()));
    }
  }

  void transfer(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    Runnable both =
        () -> {
          out.ifPresent(end -> move("ncclSend", end.region(), end.peer()));
          in.ifPresent(end -> move("ncclRecv", end.region(), end.peer()));
        };
    complete(() -> comm.group(both));
  }

  @Override
  public void close() {
    comm.close();
  }

  private boolean join() {
    if (peers.rank() == 0) {
      noteRefusal(() -> id = comm.newId());
    }
    id = HexFormat.of().parseHex(peers.gather(HexFormat.of().formatHex(id)).getFirst());
    return id.length > 0 && succeedsEverywhere(() -> comm.join(id, peers.rank(), peers.size()));
  }

  /** NCCL may refuse one rank and leave the others waiting, so they keep comparing their states. */
  private boolean succeedsEverywhere(Runnable step) {
    MemorySegment memory = peers.allocate(Long.BYTES);
    ByteBuffer state = Peers.bytes(memory);
    noteRefusal(step);
    peers.await(
        nccl::version,
        () -> {
          state.putLong(0, REFUSED);
          noteRefusal(() -> state.putLong(0, isDone() ? DONE : BUSY));
          peers.maximize(memory, "all ranks to connect through NCCL");
          return state.getLong(0) != BUSY;
        });
    return state.getLong(0) == DONE;
  }

  /** Runs the calls, unless NCCL has refused this rank already. */
  private void noteRefusal(Runnable calls) {
    try {
      if (refusal.isEmpty()) {
        calls.run();
      }
    } catch (GpuException e) {
      refusal = "it refused rank " + peers.rank() + ": " + e.getMessage();
    }
  }

  /**
   * After any failure NCCL is aborted at once. It could still be using buffers that the caller will
   * free, and a kernel that waits for a lost peer would block the device.
   */
  private void complete(Runnable start) {
    try {
      start.run();
      peers.await(nccl::version, this::isDone);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private boolean isDone() {
    return comm.isSettled() && context.isIdle(device.streamHandle());
  }

  private void start(CollectiveCall call) {
    CallSignature signature = call.signature();
    long from = call.send().address();
    long to = call.receive().address();
    long count = signature.count();
    int type = code(signature.type());
    int op = code(signature.reduction());
    int root = signature.root();
    long handle = comm.handle();
    long stream = device.streamHandle();
    switch (signature.collective()) {
      case ALL_REDUCE -> comm.call("ncclAllReduce", from, to, count, type, op, handle, stream);
      case REDUCE -> comm.call("ncclReduce", from, to, count, type, op, root, handle, stream);
      case BROADCAST -> comm.call("ncclBroadcast", from, to, count, type, root, handle, stream);
      case ALL_GATHER -> comm.call("ncclAllGather", from, to, count, type, handle, stream);
      case REDUCE_SCATTER ->
          comm.call("ncclReduceScatter", from, to, count, type, op, handle, stream);
      case ALL_TO_ALL -> comm.group(() -> allToAll(call.send(), call.receive(), signature.bytes()));
      case SEND_RECEIVE -> throw new IllegalArgumentException("a send is no collective");
    }
  }

  private void allToAll(DeviceRegion send, DeviceRegion receive, long block) {
    for (int peer = 0; peer < peers.size(); peer++) {
      move("ncclSend", send.slice(peer * block, block), peer);
      move("ncclRecv", receive.slice(peer * block, block), peer);
    }
  }

  private void move(String function, DeviceRegion region, int peer) {
    comm.call(
        function,
        region.address(),
        region.bytes(),
        code(DataType.INT8),
        peer,
        comm.handle(),
        device.streamHandle());
  }

  private static int code(DataType type) {
    return switch (type) {
      case INT8 -> 0;
      case INT32 -> 2;
      case INT64 -> 4;
      case FLOAT16 -> 6;
      case FLOAT32 -> 7;
      case FLOAT64 -> 8;
      case BFLOAT16 -> 9;
    };
  }

  private static int code(Reduction reduction) {
    return switch (reduction) {
      case SUM -> 0;
      case PRODUCT -> 1;
      case MAX -> 2;
      case MIN -> 3;
      case AVERAGE -> 4;
    };
  }
}
