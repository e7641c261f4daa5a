package org.jmpirun.gpu;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jmpirun.gpu.peers.Peers;
import org.jmpirun.gpu.peers.SharedMemoryStaging;

/**
 * Collectives among ranks that share one GPU. Rank 0 maps the others' buffers and does all the
 * work, reading each input and writing each output once. Sharing the work out would be slower: the
 * GPU runs one process at a time, and each switch costs as much as ten small collectives.
 */
final class IpcEngine implements CollectiveEngine {
  private static final int LEADER = 0;

  private final DeviceContext device;
  private final SharedMemoryStaging controlBoxes;
  private final int rank;
  private final int size;
  private final IpcKernels kernels;
  private final IpcMappings mappings;

  IpcEngine(DeviceContext device, Peers peers, SharedMemoryStaging controlBoxes) {
    this.device = device;
    this.controlBoxes = controlBoxes;
    rank = peers.rank();
    size = peers.size();
    kernels = new IpcKernels(device);
    mappings = new IpcMappings(device.cuda());
  }

  @Override
  public void prepare(CollectiveCall call) {
    if (rank != LEADER) {
      device.synchronize();
      mappings.writeNote(Peers.bytes(controlBoxes.outbox().asSlice(CallAgreement.BYTES)), call);
    }
  }

  @Override
  public void run(CollectiveCall call) {
    if (rank == LEADER) {
      long[] inputs = new long[size];
      long[] outputs = new long[size];
      inputs[LEADER] = call.send().address();
      outputs[LEADER] = call.receive().address();
      for (int peer = 1; peer < size; peer++) {
        ByteBuffer note = Peers.bytes(controlBoxes.published(peer).asSlice(CallAgreement.BYTES));
        IpcMappings.Buffers buffers = mappings.readNote(note, peer);
        inputs[peer] = buffers.send();
        outputs[peer] = buffers.receive();
      }
      launch(call.signature(), inputs, outputs);
      device.synchronize();
    }
    controlBoxes.publish();
    mappings.releaseRetired();
  }

  @Override
  public void detach() {
    mappings.unmapAll();
  }

  @Override
  public void close() {
    mappings.releaseAll();
    kernels.close();
  }

  private void launch(CallSignature signature, long[] inputs, long[] outputs) {
    DataType type = signature.type();
    long bytes = signature.bytes();
    int root = signature.root();
    switch (signature.collective()) {
      case ALL_REDUCE -> kernels.reduce(type, signature.reduction(), inputs, outputs, bytes);
      case REDUCE ->
          kernels.reduce(type, signature.reduction(), inputs, only(outputs, root), bytes);
      case BROADCAST -> kernels.spread(type, inputs[root], outputs, bytes);
      case ALL_GATHER -> {
        for (int block = 0; block < size; block++) {
          kernels.spread(type, inputs[block], shifted(outputs, block * bytes), bytes);
        }
      }
      case REDUCE_SCATTER -> {
        for (int block = 0; block < size; block++) {
          long[] blocks = shifted(inputs, block * bytes);
          kernels.reduce(type, signature.reduction(), blocks, only(outputs, block), bytes);
        }
      }
      case ALL_TO_ALL -> kernels.transpose(type, inputs, outputs, bytes);
      case SEND_RECEIVE -> throw new IllegalArgumentException("a send is no collective");
    }
  }

  private static long[] only(long[] addresses, int rank) {
    return new long[] {addresses[rank]};
  }

  private static long[] shifted(long[] addresses, long bytes) {
    return Arrays.stream(addresses).map(address -> address + bytes).toArray();
  }
}
