package org.jmpirun.gpu;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import org.jmpirun.gpu.ffi.DeviceRegion;

/**
 * Collectives on device memory. Each call starts after the work on the device's default stream, and
 * is complete on return. Counts and types come from the buffers, and must agree on all ranks.
 *
 * <p>The calls whose names begin with {@code i} return at once, and overlap with later kernels.
 * Leave their buffers alone until the future is complete. Calls run in the order in which they were
 * made, and a rank's non-blocking call matches another's blocking one.
 *
 * <p>When a call fails on one rank, even for a wrong argument, the other ranks' calls throw too,
 * and the communicator can only be closed. One thread at a time may use it.
 */
public final class DeviceCommunicator implements AutoCloseable {
  private static final String DEFAULT_TIMEOUT_SECONDS = "600";

  private final Device device;
  private final CommunicatorState state;
  private final StartedCalls started;
  private final OpenResources.Lease lease;

  private DeviceCommunicator(DeviceContext context, CommunicatorState state) {
    device = context.owner();
    this.state = state;
    started = new StartedCalls(context, state::guarded);
    device.startedCalls().add(started);
    lease = device.resources().add("communicator", this::release);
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
    DeviceContext context = new DeviceContext(device);
    return new DeviceCommunicator(
        context, CommunicatorState.open(ranks, context, self, timeout(environment)));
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

  public CompletableFuture<Void> iAllReduce(DeviceBuffer buffer, Reduction reduction) {
    return iAllReduce(buffer, buffer, reduction);
  }

  /** Gives every rank the combination of all ranks' buffers. */
  public void allReduce(DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    guarded(() -> run(Collective.ALL_REDUCE, send, receive, reduction, 0));
  }

  public CompletableFuture<Void> iAllReduce(
      DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    return start(() -> run(Collective.ALL_REDUCE, send, receive, reduction, 0), send, receive);
  }

  public void reduce(DeviceBuffer buffer, Reduction reduction, int root) {
    reduce(buffer, buffer, reduction, root);
  }

  public CompletableFuture<Void> iReduce(DeviceBuffer buffer, Reduction reduction, int root) {
    return iReduce(buffer, buffer, reduction, root);
  }

  /** Gives the root the combination of all ranks' buffers. The others' receive is ignored. */
  public void reduce(DeviceBuffer send, DeviceBuffer receive, Reduction reduction, int root) {
    guarded(() -> runReduce(send, receive, reduction, root));
  }

  public CompletableFuture<Void> iReduce(
      DeviceBuffer send, DeviceBuffer receive, Reduction reduction, int root) {
    return start(() -> runReduce(send, receive, reduction, root), send, receive);
  }

  public void broadcast(DeviceBuffer buffer, int root) {
    broadcast(buffer, buffer, root);
  }

  public CompletableFuture<Void> iBroadcast(DeviceBuffer buffer, int root) {
    return iBroadcast(buffer, buffer, root);
  }

  /** Gives every rank the root's buffer. The others' send is ignored. */
  public void broadcast(DeviceBuffer send, DeviceBuffer receive, int root) {
    guarded(() -> runBroadcast(send, receive, root));
  }

  public CompletableFuture<Void> iBroadcast(DeviceBuffer send, DeviceBuffer receive, int root) {
    return start(() -> runBroadcast(send, receive, root), send, receive);
  }

  /** In place: each rank's input is its own block of the buffer. */
  public void allGather(DeviceBuffer blocks) {
    guarded(() -> run(Collective.ALL_GATHER, ownBlock(blocks), blocks, Reduction.SUM, 0));
  }

  public CompletableFuture<Void> iAllGather(DeviceBuffer blocks) {
    return start(
        () -> run(Collective.ALL_GATHER, ownBlock(blocks), blocks, Reduction.SUM, 0), blocks);
  }

  /** Puts rank r's buffer into block r of every rank's receive. */
  public void allGather(DeviceBuffer send, DeviceBuffer receive) {
    guarded(() -> run(Collective.ALL_GATHER, send, receive, Reduction.SUM, 0));
  }

  public CompletableFuture<Void> iAllGather(DeviceBuffer send, DeviceBuffer receive) {
    return start(() -> run(Collective.ALL_GATHER, send, receive, Reduction.SUM, 0), send, receive);
  }

  /** In place: each rank's result is its own block of the buffer. */
  public void reduceScatter(DeviceBuffer blocks, Reduction reduction) {
    guarded(() -> run(Collective.REDUCE_SCATTER, blocks, ownBlock(blocks), reduction, 0));
  }

  public CompletableFuture<Void> iReduceScatter(DeviceBuffer blocks, Reduction reduction) {
    return start(
        () -> run(Collective.REDUCE_SCATTER, blocks, ownBlock(blocks), reduction, 0), blocks);
  }

  /** Gives rank r the combination of block r of all ranks' send. */
  public void reduceScatter(DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    guarded(() -> run(Collective.REDUCE_SCATTER, send, receive, reduction, 0));
  }

  public CompletableFuture<Void> iReduceScatter(
      DeviceBuffer send, DeviceBuffer receive, Reduction reduction) {
    return start(() -> run(Collective.REDUCE_SCATTER, send, receive, reduction, 0), send, receive);
  }

  public void allToAll(DeviceBuffer blocks) {
    allToAll(blocks, blocks);
  }

  public CompletableFuture<Void> iAllToAll(DeviceBuffer blocks) {
    return iAllToAll(blocks, blocks);
  }

  /** Puts block r of rank s's send into block s of rank r's receive. */
  public void allToAll(DeviceBuffer send, DeviceBuffer receive) {
    guarded(() -> run(Collective.ALL_TO_ALL, send, receive, Reduction.SUM, 0));
  }

  public CompletableFuture<Void> iAllToAll(DeviceBuffer send, DeviceBuffer receive) {
    return start(() -> run(Collective.ALL_TO_ALL, send, receive, Reduction.SUM, 0), send, receive);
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
    guarded(() -> transfer(send, destination, receive, source));
  }

  public CompletableFuture<Void> iSendReceive(
      DeviceBuffer send, int destination, DeviceBuffer receive, int source) {
    return start(() -> transfer(send, destination, receive, source), send, receive);
  }

  /** Waits for the calls under way, and a few seconds at most for the other ranks to close too. */
  @Override
  public void close() {
    lease.end();
  }

  private void release() {
    try (started) {
      started.awaitAll();
      device.startedCalls().remove(started);
    } finally {
      state.close();
    }
  }

  private void guarded(Runnable call) {
    lease.requireOpen();
    started.awaitAll();
    state.guarded(call);
  }

  /** A buffer that the call ignores may be null. */
  private CompletableFuture<Void> start(Runnable call, DeviceBuffer... buffers) {
    lease.requireOpen();
    return started.start(
        call,
        Arrays.stream(buffers).filter(Objects::nonNull).map(DeviceBuffer::allocation).toList());
  }

  private void runReduce(DeviceBuffer send, DeviceBuffer receive, Reduction reduction, int root) {
    run(Collective.REDUCE, send, rank() == root ? receive : send, reduction, root);
  }

  private void runBroadcast(DeviceBuffer send, DeviceBuffer receive, int root) {
    run(Collective.BROADCAST, rank() == root ? send : receive, receive, Reduction.SUM, root);
  }

  private void transfer(DeviceBuffer send, int destination, DeviceBuffer receive, int source) {
    Optional<TransferEnd> out = message(send, destination);
    Optional<TransferEnd> in = message(receive, source);
    if (out.isPresent() && in.isPresent() && out.get().region().overlaps(in.get().region())) {
      throw new IllegalArgumentException("the send and receive buffers overlap");
    }
    state.transfer(out, in);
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
