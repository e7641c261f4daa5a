package org.jmpirun.bench.gpu;

import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.stream.DoubleStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.Backend;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.PinnedMemory;
import org.jmpirun.gpu.Reduction;

/**
 * A rank program that times a float32 sum by each back end, beside the plain way (copy to pinned
 * memory, MPI_Allreduce, copy back) and the floor that the device's copy speed sets. Each figure is
 * the slowest rank's median, and each result is checked.
 */
public final class AllreduceSpeed {
  private static final long[] SIZES = {4 << 10, 1 << 20, 64 << 20, 256 << 20};
  private static final long COPY_BYTES = 1 << 30;
  private static final double SECONDS_PER_FIGURE = 0.25;
  private static final double WARM_UP_SECONDS = 2;
  private static final int COLD_CALLS = 1000;
  private static final String TOUCH = "__kernel void touch(__global int *x) { *x = 1; }";

  private final Intracomm world = MPI.COMM_WORLD;
  private final Rig rig;
  private final Device device;

  private interface Step {
    void run() throws MPIException;
  }

  /** A sum's buffers. The inputs are whole numbers, so the result is exact in any order. */
  private record Buffers(DeviceBuffer send, DeviceBuffer receive) {
    void by(DeviceCommunicator comm) {
      comm.allReduce(send, receive, Reduction.SUM);
    }
  }

  private AllreduceSpeed(Rig rig) {
    this.rig = rig;
    device = rig.device();
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    try (Device device = Device.open()) {
      new AllreduceSpeed(new Rig(device, MPI.COMM_WORLD.getRank(), MPI.COMM_WORLD.getSize())).run();
    }
    MPI.Finalize();
  }

  private void run() throws MPIException {
    double bytesPerMicrosecond = copySpeed();
    DeviceCommunicator best = rig.communicator();
    DeviceCommunicator host = DeviceCommunicator.of(world, device, Backend.HOST);
    Kernel touch = device.compilePortable("touch.cl", TOUCH).kernel("touch");
    DeviceBuffer touched = device.allocate(DataType.INT32, 1);
    double cold = warmUp(best);
    Table table =
        new Table(
            "KiB",
            "floor",
            "best",
            "with kernel",
            "host",
            "host by MPI",
            "plain",
            "best/floor",
            "plain/best",
            "plain/host");
    for (long bytes : SIZES) {
      Buffers sum = buffers(device, bytes);
      double ours = time(sum, () -> sum.by(best));
      Step afterKernel =
          () -> {
            touch.launch(Grid.of(1).inGroupsOf(1), touched);
            sum.by(best);
          };
      double busy = time(sum, afterKernel);
      double staged = time(sum, () -> sum.by(host));
      double byMessages = timeByMessages(bytes);
      double plain = timePlain(sum);
      double floor = 2.0 * rig.size() * bytes / bytesPerMicrosecond;
      table.row(
          DoubleStream.of(
                  bytes / 1024.0,
                  floor,
                  ours,
                  busy,
                  staged,
                  byMessages,
                  plain,
                  ours / floor,
                  plain / ours,
                  plain / staged)
              .mapToObj(AllreduceSpeed::figure)
              .toArray(String[]::new));
    }
    if (rig.rank() == 0) {
      System.out.printf(
          "%d ranks on %s. A device copy moves %s GB/s. Times in us; the first %d small sums took %s.%n",
          rig.size(), device, figure(bytesPerMicrosecond / 1000), COLD_CALLS, figure(cold));
      table.print();
    }
  }

  /** Lets the JIT compiler finish with a small sum, and returns its time before that. */
  private double warmUp(DeviceCommunicator comm) throws MPIException {
    Buffers sum = buffers(device, SIZES[0]);
    double cold = median(() -> sum.by(comm), COLD_CALLS);
    double latest = cold;
    for (double spent = 0; spent < WARM_UP_SECONDS * 1e6; spent += COLD_CALLS * latest) {
      latest = median(() -> sum.by(comm), COLD_CALLS);
    }
    return cold;
  }

  /** Bytes read and written per microsecond, while the other ranks leave the device alone. */
  private double copySpeed() throws MPIException {
    long count = rig.rank() == 0 ? COPY_BYTES : 0;
    try (DeviceBuffer from = device.allocate(DataType.INT8, count);
        DeviceBuffer to = device.allocate(DataType.INT8, count)) {
      Step copy =
          () -> {
            device.stream().copy(from, to);
            device.stream().synchronize();
          };
      return 2 * COPY_BYTES / median(copy);
    }
  }

  /** The host back end as it runs between hosts, without shared memory. */
  private double timeByMessages(long bytes) throws MPIException {
    String tuning = System.getenv().getOrDefault(Assignment.TUNING, "");
    try (Device tuned = rig.reopen(Assignment.TUNING, tuning + ",shared_memory_min=100G")) {
      Buffers sum = buffers(tuned, bytes);
      DeviceCommunicator comm = DeviceCommunicator.of(world, tuned, Backend.HOST);
      return time(sum, () -> sum.by(comm));
    }
  }

  private double timePlain(Buffers sum) throws MPIException {
    try (PinnedMemory pinned = device.allocatePinned(sum.send().bytes())) {
      MemorySegment host = pinned.segment();
      return time(
          sum,
          () -> {
            sum.send().read(host);
            world.allReduce(host, (int) sum.send().count(), MPI.FLOAT, MPI.SUM);
            sum.receive().write(host);
          });
    }
  }

  private Buffers buffers(Device on, long bytes) {
    float[] values = new float[(int) (bytes / Float.BYTES)];
    for (int i = 0; i < values.length; i++) {
      values[i] = input(i) + rig.rank();
    }
    DeviceBuffer send = on.allocate(DataType.FLOAT32, values.length).write(values);
    return new Buffers(send, on.allocate(DataType.FLOAT32, values.length));
  }

  private double time(Buffers sum, Step step) throws MPIException {
    sum.receive().write(new float[(int) sum.receive().count()]);
    double microseconds = median(step);
    float[] result = sum.receive().readFloats();
    int ranks = rig.size();
    for (int i = 0; i < result.length; i++) {
      Rig.require(result[i] == input(i) * ranks + ranks * (ranks - 1) / 2f, "a wrong sum");
    }
    return microseconds;
  }

  /** The first pass loads kernels, the second warms the JIT compiler, and the third counts. */
  private double median(Step step) throws MPIException {
    double microseconds = median(step, 1);
    for (int pass = 0; pass < 2; pass++) {
      microseconds =
          median(step, Math.clamp((long) (SECONDS_PER_FIGURE * 1e6 / microseconds), 3, 20_000));
    }
    return microseconds;
  }

  private double median(Step step, int calls) throws MPIException {
    double[] times = new double[calls];
    rig.barrier();
    for (int i = 0; i < calls; i++) {
      long start = System.nanoTime();
      step.run();
      times[i] = (System.nanoTime() - start) / 1e3;
    }
    double[] slowest = {Samples.median(times)};
    world.allReduce(slowest, 1, MPI.DOUBLE, MPI.MAX);
    return slowest[0];
  }

  private static float input(int index) {
    return (index * 0x9e3779b1) >>> 14;
  }

  private static String figure(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
  }
}
