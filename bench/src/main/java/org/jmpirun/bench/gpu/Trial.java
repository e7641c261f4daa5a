package org.jmpirun.bench.gpu;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jmpirun.gpu.Collective;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.Reduction;

/**
 * One collective, checked element by element on every rank. Its buffers lie inside one larger
 * buffer, all of which is compared, so that a stray write or a changed input shows too.
 *
 * @param count the elements of a buffer, or of each rank's block
 * @param margin the elements before the buffers; 1 spoils their alignment
 */
record Trial(
    Collective collective,
    DataType type,
    Reduction reduction,
    int count,
    boolean inPlace,
    int margin) {

  private static final double UNTOUCHED = 99;

  /** Sums and products of these are exact in every type, in any order, on up to 15 ranks. */
  private static final double[] INPUTS = {-2, -1, 1, 2};

  /** Where a buffer lies in the larger one. */
  private record Place(int first, int count) {
    DeviceBuffer in(DeviceBuffer whole) {
      return whole.slice(first, count);
    }
  }

  void run(Device device, DeviceCommunicator comm) {
    run(device, comm, false);
  }

  void run(Device device, DeviceCommunicator comm, boolean nonBlocking) {
    int rank = comm.rank();
    int sendCount = sendsBlocks() ? count * comm.size() : count;
    int receiveCount = receivesBlocks() ? count * comm.size() : count;
    Place send =
        new Place(
            margin + (inPlace && !sendsBlocks() && receivesBlocks() ? rank * count : 0), sendCount);
    int apart = Math.ceilDiv(sendCount, 16) * 16;
    int within = sendsBlocks() && !receivesBlocks() ? rank * count : 0;
    Place receive = new Place(margin + (inPlace ? within : apart), receiveCount);

    double[] values = new double[margin + apart + receiveCount + 16];
    Arrays.fill(values, UNTOUCHED);
    IntStream.range(0, sendCount).forEach(i -> values[send.first() + i] = input(rank, i));
    try (DeviceBuffer whole = device.allocate(type, values.length)) {
      Values.write(whole, values);
      if (nonBlocking && !(inPlace && collective == Collective.SEND_RECEIVE)) {
        start(comm, send.in(whole), receive.in(whole)).join();
      } else if (inPlace) {
        callInPlace(comm, send.in(whole), receive.in(whole));
      } else {
        call(comm, send.in(whole), receive.in(whole));
      }
      if (collective != Collective.REDUCE || rank == root(comm)) {
        IntStream.range(0, receiveCount)
            .forEach(i -> values[receive.first() + i] = expected(comm, i));
      }
      compare(Values.read(whole), values, comm);
    }
  }

  private boolean sendsBlocks() {
    return collective == Collective.REDUCE_SCATTER || collective == Collective.ALL_TO_ALL;
  }

  private boolean receivesBlocks() {
    return collective == Collective.ALL_GATHER || collective == Collective.ALL_TO_ALL;
  }

  private int root(DeviceCommunicator comm) {
    return count % comm.size();
  }

  private void call(DeviceCommunicator comm, DeviceBuffer send, DeviceBuffer receive) {
    int next = (comm.rank() + 1) % comm.size();
    switch (collective) {
      case ALL_REDUCE -> comm.allReduce(send, receive, reduction);
      case REDUCE -> comm.reduce(send, receive, reduction, root(comm));
      case BROADCAST -> comm.broadcast(send, receive, root(comm));
      case ALL_GATHER -> comm.allGather(send, receive);
      case REDUCE_SCATTER -> comm.reduceScatter(send, receive, reduction);
      case ALL_TO_ALL -> comm.allToAll(send, receive);
      case SEND_RECEIVE -> comm.sendReceive(send, next, receive, previous(comm));
    }
  }

  private void callInPlace(DeviceCommunicator comm, DeviceBuffer send, DeviceBuffer receive) {
    switch (collective) {
      case ALL_REDUCE -> comm.allReduce(send, reduction);
      case REDUCE -> comm.reduce(send, reduction, root(comm));
      case BROADCAST -> comm.broadcast(send, root(comm));
      case ALL_GATHER -> comm.allGather(receive);
      case REDUCE_SCATTER -> comm.reduceScatter(send, reduction);
      case ALL_TO_ALL -> comm.allToAll(send);
      case SEND_RECEIVE -> relay(comm, send);
    }
  }

  private CompletableFuture<Void> start(
      DeviceCommunicator comm, DeviceBuffer from, DeviceBuffer to) {
    int root = root(comm);
    return switch (collective) {
      case ALL_REDUCE ->
          inPlace ? comm.iAllReduce(from, reduction) : comm.iAllReduce(from, to, reduction);
      case REDUCE ->
          inPlace ? comm.iReduce(from, reduction, root) : comm.iReduce(from, to, reduction, root);
      case BROADCAST -> inPlace ? comm.iBroadcast(from, root) : comm.iBroadcast(from, to, root);
      case ALL_GATHER -> inPlace ? comm.iAllGather(to) : comm.iAllGather(from, to);
      case REDUCE_SCATTER ->
          inPlace ? comm.iReduceScatter(from, reduction) : comm.iReduceScatter(from, to, reduction);
      case ALL_TO_ALL -> inPlace ? comm.iAllToAll(from) : comm.iAllToAll(from, to);
      case SEND_RECEIVE ->
          comm.iSendReceive(from, (comm.rank() + 1) % comm.size(), to, previous(comm));
    };
  }

  /** With plain sends and receives: the last rank's buffer is handed along to all the others. */
  private static void relay(DeviceCommunicator comm, DeviceBuffer buffer) {
    int last = comm.size() - 1;
    if (comm.rank() < last) {
      comm.receive(buffer, comm.rank() + 1);
    }
    if (comm.rank() > 0) {
      comm.send(buffer, comm.rank() - 1);
    }
  }

  private double expected(DeviceCommunicator comm, int index) {
    int ownBlock = comm.rank() * count;
    return switch (collective) {
      case ALL_REDUCE, REDUCE -> reduced(comm.size(), index);
      case BROADCAST -> input(root(comm), index);
      case ALL_GATHER -> input(index / count, index % count);
      case REDUCE_SCATTER -> reduced(comm.size(), ownBlock + index);
      case ALL_TO_ALL -> input(index / count, ownBlock + index % count);
      case SEND_RECEIVE -> input(inPlace ? comm.size() - 1 : previous(comm), index);
    };
  }

  private double reduced(int ranks, int index) {
    DoubleStream inputs = IntStream.range(0, ranks).mapToDouble(rank -> input(rank, index));
    double exact =
        switch (reduction) {
          case SUM -> inputs.sum();
          case PRODUCT -> inputs.reduce(1, (a, b) -> a * b);
          case MIN -> inputs.min().orElseThrow();
          case MAX -> inputs.max().orElseThrow();
          case AVERAGE -> inputs.sum() / ranks;
        };
    return switch (type) {
      case INT8 -> (byte) exact;
      case INT32, INT64 -> (int) exact;
      default -> exact;
    };
  }

  /** An average is rounded, and NCCL rounds each rank's share of it. */
  private void compare(double[] found, double[] expected, DeviceCommunicator comm) {
    double tolerance = reduction == Reduction.AVERAGE ? comm.size() * Values.epsilon(type) : 0;
    for (int i = 0; i < found.length; i++) {
      if (Double.isNaN(found[i]) || Math.abs(found[i] - expected[i]) > tolerance) {
        throw new AssertionError(
            "%s by %s: element %d on rank %d of %d is %s, not %s"
                .formatted(
                    this,
                    comm.route(collective, (long) count * type.bytes()),
                    i,
                    comm.rank(),
                    comm.size(),
                    found[i],
                    expected[i]));
      }
    }
  }

  private double input(int rank, int index) {
    long hash = (index * 31L + rank * 1_000_003L + count) * 0x9e3779b97f4a7c15L;
    return INPUTS[(int) (((hash ^ (hash >>> 29)) * 0xbf58476d1ce4e5b9L) >>> 62)];
  }

  private static int previous(DeviceCommunicator comm) {
    return Math.floorMod(comm.rank() - 1, comm.size());
  }
}
