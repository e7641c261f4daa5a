package org.jmpirun.gpu;

import java.util.HexFormat;
import java.util.Optional;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceAllocation;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.ffi.Nccl;
import org.jmpirun.gpu.peers.Peers;

/** Collectives and sends by NCCL or RCCL, watched so that an error can't turn into a hang. */
final class NcclEngine implements CollectiveEngine {
  private final Nccl nccl;
  private final Peers peers;
  private final CudaContext context;
  private final long stream;
  private final long comm;
  private boolean aborted;

  NcclEngine(DeviceContext device, Peers peers, Nccl nccl) {
    this.nccl = nccl;
    this.peers = peers;
    context = device.cuda();
    stream = device.stream();
    String id = peers.rank() == 0 ? HexFormat.of().formatHex(nccl.newId(context)) : "";
    byte[] sharedId = HexFormat.of().parseHex(peers.gather(id).getFirst());
    comm = nccl.join(context, sharedId, peers.rank(), peers.size());
    finish();
  }

  @Override
  public void run(CollectiveCall call) {
    CallSignature signature = call.signature();
    long from = call.send().address();
    long to = call.receive().address();
    long count = signature.count();
    int type = code(signature.type());
    int reduction = code(signature.reduction());
    int root = signature.root();
    switch (signature.collective()) {
      case ALL_REDUCE -> call("ncclAllReduce", from, to, count, type, reduction, comm, stream);
      case REDUCE -> call("ncclReduce", from, to, count, type, reduction, root, comm, stream);
      case BROADCAST -> call("ncclBroadcast", from, to, count, type, root, comm, stream);
      case ALL_GATHER -> call("ncclAllGather", from, to, count, type, comm, stream);
      case REDUCE_SCATTER ->
          call("ncclReduceScatter", from, to, count, type, reduction, comm, stream);
      case ALL_TO_ALL -> allToAll(call.send(), call.receive(), signature.bytes());
      case SEND_RECEIVE -> throw new IllegalArgumentException("a send is no collective");
    }
    finish();
  }

  void transfer(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    call("ncclGroupStart");
    out.ifPresent(message -> move("ncclSend", message.region(), message.peer()));
    in.ifPresent(message -> move("ncclRecv", message.region(), message.peer()));
    call("ncclGroupEnd");
    finish();
  }

  /** Aborting frees all that destroying would, and never waits for another rank. */
  @Override
  public void close() {
    if (!aborted) {
      aborted = true;
      call("ncclCommAbort", comm);
    }
  }

  private void allToAll(DeviceRegion send, DeviceRegion receive, long block) {
    if (send.overlaps(receive)) {
      // The library can't do this in place.
      try (DeviceAllocation scratch =
          new DeviceAllocation(context, send.bytes(), GpuException::new)) {
        DeviceRegion copy = new DeviceRegion(scratch, 0, send.bytes());
        context.copy(stream, send, copy);
        allToAll(copy, receive, block);
        finish();
      }
      return;
    }
    call("ncclGroupStart");
    for (int peer = 0; peer < peers.size(); peer++) {
      move("ncclSend", send.slice(peer * block, block), peer);
      move("ncclRecv", receive.slice(peer * block, block), peer);
    }
    call("ncclGroupEnd");
  }

  private void move(String function, DeviceRegion region, int peer) {
    call(function, region.address(), region.bytes(), code(DataType.INT8), peer, comm, stream);
  }

  /** A kernel that waits for a lost peer spins until it is aborted, and would block the device. */
  private void finish() {
    try {
      peers.await(nccl::version, () -> nccl.isSettled(context, comm) && context.isIdle(stream));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void call(String function, long... arguments) {
    nccl.call(context, function, arguments);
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
