package org.jmpirun.gpu;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import mpi.Intracomm;
import mpi.MPI;
import org.jmpirun.gpu.ffi.DeviceRegion;

/**
 * Collectives on device memory. Each call starts after the work on the device's default stream, and
 * is complete on return. Counts and types come from the buffers, and must agree on all ranks.
 *
 * <p>When a call fails on one rank, even for a wrong argument, the other ranks' calls throw too,
 * and the communicator can only be closed. One thread at a time may use it.
 */
public final class DeviceCommunicator implements AutoCloseable {
  private static final String DEFAULT_TIMEOUT_SECONDS = "600";

  private final Device device;
  private final CommunicatorState state;
  private final OpenResources.Lease lease;

  private DeviceCommunicator(Device device, CommunicatorState state) {
    this.device = device;
    this.state = state;
    lease = device.resources().add("communicator", state::close);
  }

  /** Every rank of {@code ranks} must call this. Close the result before {@code MPI.Finalize}. */
  public static DeviceCommunicator of(Intracomm ranks, Device device) {
    return of(
        ranks,
        device,
        Assignment.choice(device.environment(), Assignment.BACKEND, Backend.values()));
  }

  /** The same with a given back end, or an exception if it can't serve these ranks. */
  public static DeviceCommunicator of(Intracomm ranks, Device device, Backend backend) {
    return of(ranks, device, Optional.of(backend));
  }

  private static DeviceCommunicator of(Intracomm ranks, Device device, Optional<Backend> backend) {
    Map<String, String> environment = device.environment();
    RankDevice self =
        RankDevice.local(device, backend, environment.getOrDefault(Assignment.TUNING, ""));
    DeviceContext context =
        new DeviceContext(device, device.context(), device.stream().handleOn(device));
    return new DeviceCommunicator(
        device, CommunicatorState.open(ranks, context, self, timeout(environment)));
  }

  public int rank() {
    return state.rank();
  }

  public int size() {
    return state.size();
  }

  /**
   * Tells how a call would be carried out.
   *
   * @param bytes of the buffer; where a buffer has a block for each rank, of one block
   */
  public Route route(Collective collective, long bytes) {
    return state.route(collective, bytes);
  }

  public void allReduce(DeviceBuffer buffer, Reduction reduction) {
    allReduce(buffer, buffer, reduction);
  }

  /** Gives every rank the combination of all ranks' buffers. */
  public void allReduce(DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    guarded(() -> run(Collective.ALL_REDUCE, send, receive, reduction, 0));
  }

  public void reduce(DeviceBuffer buffer, Reduction reduction, int root) {
    reduce(buffer, buffer, reduction, root);
  }

  /** Gives the root the combination of all ranks' buffers. The others' receive is ignored. */
  public void reduce(DeviceBuffer send, DeviceBuffer receive, Reduction reduction, int root) {
    guarded(() -> run(Collective.REDUCE, send, rank() == root ? receive : send, reduction, root));
  }

  public void broadcast(DeviceBuffer buffer, int root) {
    broadcast(buffer, buffer, root);
  }

  /** Gives every rank the root's buffer. The others' send is ignored. */
  public void broadcast(DeviceBuffer send, DeviceBuffer receive, int root) {
    guarded(
        () ->
            run(
                Collective.BROADCAST,
                rank() == root ? send : receive,
                receive,
                Reduction.SUM,
                root));
  }

  /** In place: each rank's input is its own block of the buffer. */
  public void allGather(DeviceBuffer blocks) {
    guarded(() -> run(Collective.ALL_GATHER, ownBlock(blocks), blocks, Reduction.SUM, 0));
  }

  /** Puts rank r's buffer into block r of every rank's receive. */
  public void allGather(DeviceBuffer send, DeviceBuffer receive) {
    guarded(() -> run(Collective.ALL_GATHER, send, receive, Reduction.SUM, 0));
  }

  /** In place: each rank's result is its own block of the buffer. */
  public void reduceScatter(DeviceBuffer blocks, Reduction reduction) {
    guarded(() -> run(Collective.REDUCE_SCATTER, blocks, ownBlock(blocks), reduction, 0));
  }

  /** Gives rank r the combination of block r of all ranks' send. */
  public void reduceScatter(DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    guarded(() -> run(Collective.REDUCE_SCATTER, send, receive, reduction, 0));
  }

  public void allToAll(DeviceBuffer blocks) {
    allToAll(blocks, blocks);
  }

  /** Puts block r of rank s's send into block s of rank r's receive. */
  public void allToAll(DeviceBuffer send, DeviceBuffer receive) {
    guarded(() -> run(Collective.ALL_TO_ALL, send, receive, Reduction.SUM, 0));
  }

  /** Waits until the destination receives. */
  public void send(DeviceBuffer buffer, int destination) {
    sendReceive(buffer, destination, buffer, MPI.PROC_NULL);
  }

  public void receive(DeviceBuffer buffer, int source) {
    sendReceive(buffer, MPI.PROC_NULL, buffer, source);
  }

  /**
   * Sends and receives at once, as a ring or a halo exchange needs. Nothing moves until both
   * partners have come to their calls. Either may be {@code MPI.PROC_NULL}.
   */
  public void sendReceive(DeviceBuffer send, int destination, DeviceBuffer receive, int source) {
    guarded(
        () -> {
          Optional<TransferEnd> out = message(send, destination);
          Optional<TransferEnd> in = message(receive, source);
          if (out.isPresent() && in.isPresent() && out.get().region().overlaps(in.get().region())) {
            throw new IllegalArgumentException("the send and receive buffers overlap");
          }
          state.transfer(out, in);
        });
  }

  /** Waits a few seconds at most for the other ranks to close too. */
  @Override
  public void close() {
    lease.end();
  }

  private void guarded(Runnable call) {
    lease.requireOpen();
    state.guarded(call);
  }

  private void run(
      Collective collective,
      DeviceBuffer send,
      DeviceBuffer receive,
      Reduction reduction,
      int root) {
    boolean sendsBlocks =
        collective == Collective.REDUCE_SCATTER || collective == Collective.ALL_TO_ALL;
    boolean receivesBlocks =
        collective == Collective.ALL_GATHER || collective == Collective.ALL_TO_ALL;
    long count = sendsBlocks ? blockCount(send) : send.count();
    long needed = receivesBlocks ? count * size() : count;
    if (receive.type() != send.type() || receive.count() != needed) {
      throw new IllegalArgumentException(
          "%s of %s among %d ranks needs a receive buffer of %s[%d], not %s"
              .formatted(collective, send, size(), send.type(), needed, receive));
    }
    DeviceRegion from = send.regionOn(device);
    DeviceRegion to = receive.regionOn(device);
    if (from.overlaps(to) && !isInPlace(from, to)) {
      throw new IllegalArgumentException(
          "the buffers of " + collective + " overlap. Use separate ones, or the in-place form.");
    }
    state.run(
        new CollectiveCall(
            new CallSignature(collective, send.type(), reduction, member(root), count), from, to));
  }

  private boolean isInPlace(DeviceRegion one, DeviceRegion other) {
    if (one.bytes() > other.bytes()) {
      return isInPlace(other, one);
    }
    long ownBlock = one.bytes() == other.bytes() ? 0 : rank() * one.bytes();
    return one.offset() == other.offset() + ownBlock;
  }

  private Optional<TransferEnd> message(DeviceBuffer buffer, int peer) {
    return peer == MPI.PROC_NULL
        ? Optional.empty()
        : Optional.of(new TransferEnd(member(peer), buffer.type(), buffer.regionOn(device)));
  }

  private DeviceBuffer ownBlock(DeviceBuffer blocks) {
    return blocks.slice(rank() * blockCount(blocks), blockCount(blocks));
  }

  private long blockCount(DeviceBuffer blocks) {
    if (blocks.count() % size() != 0) {
      throw new IllegalArgumentException(blocks + " is not " + size() + " blocks of equal size");
    }
    return blocks.count() / size();
  }

  private int member(int rank) {
    if (rank < 0 || rank >= size()) {
      throw new IllegalArgumentException("no rank " + rank + " among " + size());
    }
    return rank;
  }

  private static Duration timeout(Map<String, String> environment) {
    String seconds =
        Assignment.value(environment, Assignment.TIMEOUT).orElse(DEFAULT_TIMEOUT_SECONDS);
    if (!seconds.matches("[1-9]\\d{0,8}")) {
      throw new GpuException(
          Assignment.TIMEOUT + " is '" + seconds + "'. Give whole seconds, from 1.");
    }
    return Duration.ofSeconds(Long.parseLong(seconds));
  }
}
