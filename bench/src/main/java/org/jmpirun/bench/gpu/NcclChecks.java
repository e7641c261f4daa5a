package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;
import static org.jmpirun.bench.gpu.Rig.requireFailure;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import mpi.MPI;
import org.jmpirun.gpu.Backend;
import org.jmpirun.gpu.Collective;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.Reduction;
import org.jmpirun.gpu.Route;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.Driver;
import org.jmpirun.gpu.ffi.Nccl;
import org.jmpirun.gpu.ffi.NcclCommunicator;

/** Checks what follows when NCCL refuses ranks or fails. */
record NcclChecks(Rig rig) {

  /** For ranks that NCCL will refuse, though each seems to have a card of its own. */
  void refusal() {
    try (Device device = posingAs("0000:%02x:00.0".formatted(rig.rank()))) {
      fallsBack(device, "it refused rank");
      requireFailure(
          "nccl back end can't serve: it refused rank",
          () -> DeviceCommunicator.of(MPI.COMM_WORLD, device, Backend.NCCL));
    }
  }

  /** Each rank seems to have a device of its own, but all at one address. */
  void slices() {
    try (Device device = posingAs("0000:01:00.0")) {
      fallsBack(device, "MIG slices");
    }
  }

  /**
   * A send fails inside a group, on a communicator of this rank alone. The thread must be able to
   * use NCCL afterwards, and a virtual thread's calls must all be made by one OS thread.
   */
  void failedGroup() {
    failInsideAGroup();
    try (DeviceCommunicator comm =
        DeviceCommunicator.of(MPI.COMM_SELF, rig.device(), Backend.NCCL)) {
      new Trial(Collective.ALL_TO_ALL, DataType.INT32, Reduction.SUM, 9, true, 0)
          .run(rig.device(), comm);
    }
    CompletableFuture.runAsync(this::failInsideAGroup, Thread.ofVirtual()::start).join();
  }

  /** No argument that the public API lets through makes NCCL fail, so this goes beneath it. */
  private void failInsideAGroup() {
    String api = rig.device().api().name();
    Driver driver = Driver.load(api, System.getenv(), GpuException::new);
    try (CudaContext context =
            (CudaContext) driver.open(rig.device().support().index(), "the GPU");
        NcclCommunicator comm =
            new NcclCommunicator(Nccl.load(api, GpuException::new).orElseThrow(), context)) {
      comm.join(comm.newId(), 0, 1);
      while (!comm.isSettled()) {
        Thread.onSpinWait();
      }
      int noSuchRank = 99;
      requireFailure(
          "ncclSend failed",
          () ->
              comm.group(
                  () -> {
                    require(
                        !Thread.currentThread().isVirtual(), "a virtual thread has a group open");
                    comm.call("ncclSend", 0, 0, 0, noSuchRank, comm.handle(), 0);
                  }));
    }
  }

  private void fallsBack(Device device, String reason) {
    try (DeviceCommunicator comm = DeviceCommunicator.of(MPI.COMM_WORLD, device)) {
      Route route = comm.route(Collective.ALL_REDUCE, 4000);
      require(route.backend() == Backend.HOST && route.reason().contains(reason), route.toString());
      for (Collective collective : Collective.values()) {
        new Trial(collective, DataType.INT32, Reduction.SUM, 1000, false, 0).run(device, comm);
      }
    }
  }

  private Device posingAs(String pciAddress) {
    DeviceInfo real = rig.device().info();
    DeviceInfo posed =
        new DeviceInfo(
            "GPU-" + rig.rank(),
            real.name(),
            real.vendor(),
            real.isCpu(),
            real.architecture(),
            real.uuid(),
            Optional.of(pciAddress),
            real.memoryBytes(),
            real.nominalBandwidth(),
            real.computeUnits(),
            real.apis());
    return Device.open(posed, rig.device().api(), System.getenv());
  }
}
