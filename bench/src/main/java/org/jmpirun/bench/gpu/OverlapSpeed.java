package org.jmpirun.bench.gpu;

import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.bench.support.Samples;
import org.jmpirun.bench.support.Table;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.Reduction;

/**
 * A rank program that times a sum of 64 MiB and a kernel that is about as long: alone, in turn and
 * overlapped. Only rank 0 runs the kernel, since a GPU runs one process at a time.
 */
public final class OverlapSpeed {
  private static final int REPEATS = 15;
  private static final int TRIAL_STEPS = 100_000;

  private OverlapSpeed() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    try (Device device = Device.open();
        DeviceCommunicator comm = DeviceCommunicator.of(MPI.COMM_WORLD, device)) {
      DeviceBuffer summed = device.allocate(DataType.FLOAT32, 16 << 20);
      DeviceBuffer counter = device.allocate(DataType.INT32, 1);
      Kernel countUp =
          device.compilePortable("count.cl", NonBlockingChecks.COUNT_UP).kernel("count_up");
      Grid grid = Grid.of(comm.rank() == 0 ? 1 : 0).inGroupsOf(1);
      double sum = milliseconds(device, () -> comm.allReduce(summed, Reduction.SUM));
      double trial = milliseconds(device, () -> countUp.launch(grid, counter, TRIAL_STEPS));
      Runnable kernel = () -> countUp.launch(grid, counter, (int) (TRIAL_STEPS * sum / trial));
      Runnable inTurn =
          () -> {
            comm.allReduce(summed, Reduction.SUM);
            kernel.run();
          };
      Runnable overlapped =
          () -> {
            CompletableFuture<Void> done = comm.iAllReduce(summed, Reduction.SUM);
            kernel.run();
            done.join();
          };
      Table table = new Table("Sum, ms", "Kernel, ms", "In turn, ms", "Overlapped, ms");
      table.row(
          DoubleStream.of(
                  sum,
                  milliseconds(device, kernel),
                  milliseconds(device, inTurn),
                  milliseconds(device, overlapped))
              .mapToObj(time -> String.format(Locale.ROOT, "%.2f", time))
              .toArray(String[]::new));
      if (comm.rank() == 0) {
        table.print();
      }
    }
    MPI.Finalize();
  }

  /** The slowest rank's median. */
  private static double milliseconds(Device device, Runnable step) throws MPIException {
    double[] samples = new double[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
      MPI.COMM_WORLD.barrier();
      long start = System.nanoTime();
      step.run();
      device.stream().synchronize();
      samples[i] = (System.nanoTime() - start) / 1e6;
    }
    return MPI.COMM_WORLD.allReduce(Samples.median(samples), MPI.MAX);
  }
}
