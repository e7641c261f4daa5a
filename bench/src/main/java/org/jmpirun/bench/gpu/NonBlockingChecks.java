package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;
import static org.jmpirun.bench.gpu.Rig.requireFailure;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.Collective;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.Reduction;

/** Checks the collectives that return a future, on two ranks or more, after a plain Init. */
record NonBlockingChecks(Rig rig) {
  /** Slow enough that a collective that did not wait for it would miss its result. */
  static final String COUNT_UP =
      """
      __kernel void count_up(__global volatile int *x, int steps) {
        for (int i = 0; i < steps; i++) x[get_global_id(0)] += 1;
      }
      """;

  private static final int STEPS = 1_000_000;
  private static final Grid ONE = Grid.of(1).inGroupsOf(1);

  void run() throws MPIException {
    everyForm();
    try (DeviceCommunicator comm = rig.communicator()) {
      overlapsWithKernelsAndMessages(comm);
      keepsTheOrderOfCalls(comm);
    }
    failures();
    closingWaits();
  }

  /** Odd ranks make the blocking call in the second round. */
  private void everyForm() {
    try (Device device = rig.reopen(Assignment.TUNING, "host_chunk=1K,ipc_send_min=0");
        DeviceCommunicator comm = DeviceCommunicator.of(MPI.COMM_WORLD, device)) {
      for (Collective collective : Collective.values()) {
        for (boolean inPlace : new boolean[] {false, true}) {
          Trial trial = new Trial(collective, DataType.FLOAT32, Reduction.SUM, 601, inPlace, 0);
          trial.run(device, comm, true);
          trial.run(device, comm, rig.rank() % 2 == 0);
        }
      }
    }
  }

  /** The others start only once rank 0 has run a kernel, and answer only once they have the sum. */
  private void overlapsWithKernelsAndMessages(DeviceCommunicator comm) {
    Kernel countUp = rig.device().compilePortable("count.cl", COUNT_UP).kernel("count_up");
    DeviceBuffer summed = rig.device().allocate(DataType.INT32, 1);
    if (rig.rank() != 0) {
      MPI.COMM_WORLD.recvObject(0, 0);
    }
    countUp.launch(ONE, summed, STEPS);
    CompletableFuture<Void> done = comm.iAllReduce(summed, Reduction.SUM);
    if (rig.rank() == 0) {
      DeviceBuffer other = rig.device().allocate(DataType.INT32, 1);
      countUp.launch(ONE, other, 7);
      require(other.readInts()[0] == 7 && !done.isDone(), "the kernel did not overlap");
      for (int peer = 1; peer < rig.size(); peer++) {
        MPI.COMM_WORLD.sendObject("start", peer, 0);
      }
      MPI.COMM_WORLD.recvObject(1, 0);
    }
    done.join();
    if (rig.rank() == 1) {
      MPI.COMM_WORLD.sendObject("summed", 0, 0);
    }
    require(summed.readInts()[0] == STEPS * rig.size(), "the sum did not wait for the kernel");
  }

  /** Rank 0 is in a collective of MPI's while the others still wait for its part of the sums. */
  private void keepsTheOrderOfCalls(DeviceCommunicator comm) throws MPIException {
    DeviceBuffer x = rig.device().allocate(DataType.INT32, 1).write(new int[] {1});
    CompletableFuture<Void> first = comm.iAllReduce(x, Reduction.SUM);
    CompletableFuture<Void> second = comm.iAllReduce(x, Reduction.SUM);
    if (rig.rank() != 0) {
      second.join();
    }
    rig.barrier();
    CompletableFuture<Void> third = comm.iAllReduce(x, Reduction.SUM);
    comm.allReduce(x, Reduction.SUM);
    CompletableFuture.allOf(first, second, third).join();
    require(x.readInts()[0] == Math.pow(rig.size(), 4), "calls were lost");
  }

  private void failures() throws MPIException {
    DeviceBuffer x = rig.device().allocate(DataType.INT32, 4);
    try (DeviceCommunicator comm = rig.communicator()) {
      rig.barrier();
      requireFailure("no rank 99", comm.iBroadcast(x, rig.rank() == 1 ? 99 : 0)::join);
      requireFailure("failed earlier", comm.iBroadcast(x, 0)::join);
    }
    requireFailure(
        "use DeviceCommunicator", () -> MPI.COMM_SELF.iSend(x, 4, MPI.INT, MPI.PROC_NULL, 0));
    requireFailure("use DeviceCommunicator", () -> MPI.COMM_SELF.bcastObject(x, 0));
  }

  /** Rank 0 closes its device while the others have yet to take its data. */
  private void closingWaits() {
    CompletableFuture<Void> done;
    try (Device device = rig.reopen(Assignment.TUNING, "")) {
      DeviceCommunicator comm = DeviceCommunicator.of(MPI.COMM_WORLD, device);
      DeviceBuffer x = device.allocate(DataType.INT32, 2).write(new int[] {rig.rank() + 5, 6});
      done = comm.iBroadcast(x, 0);
      if (rig.rank() != 0) {
        done.join();
        require(Arrays.equals(x.readInts(), new int[] {5, 6}), "data was lost");
      }
    }
    done.join();
  }
}
