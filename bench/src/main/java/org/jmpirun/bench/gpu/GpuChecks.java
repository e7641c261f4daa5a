package org.jmpirun.bench.gpu;

import java.io.IOException;
import mpi.MPI;
import mpi.MPIException;
import org.jmpirun.gpu.Collective;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceCommunicator;
import org.jmpirun.gpu.Route;

/**
 * A rank program that runs the named checks on whatever device and back end it is given, and fails
 * at the first error. The tests run it on PoCL, and {@code bench/gpu} on a real GPU.
 */
public final class GpuChecks {
  private GpuChecks() {}

  public static void main(String[] checks) throws IOException, InterruptedException, MPIException {
    MPI.Init(checks);
    Rig rig = new Rig(Device.open(), MPI.COMM_WORLD.getRank(), MPI.COMM_WORLD.getSize());
    try (DeviceCommunicator comm = rig.communicator()) {
      Route route = comm.route(Collective.ALL_REDUCE, 1 << 20);
      say(rig, rig.device().api() + ": " + route.backend() + " " + route.algorithm());
    }
    for (String check : checks) {
      run(check, rig);
      rig.barrier();
      say(rig, "passed " + check);
    }
    rig.device().close();
    MPI.Finalize();
  }

  private static void run(String check, Rig rig)
      throws IOException, InterruptedException, MPIException {
    ResultChecks results = new ResultChecks(rig);
    FaultChecks faults = new FaultChecks(rig);
    switch (check) {
      case "library" -> new LibraryChecks(rig.device()).run();
      case "pointers" -> new LibraryChecks(rig.device()).pointerTypes();
      case "events" -> new StreamChecks(rig.device()).events();
      case "kernel-slices" -> new StreamChecks(rig.device()).slices();
      case "non-blocking" -> new NonBlockingChecks(rig).run();
      case "built-ins" -> new BuiltInChecks(rig.device()).run();
      case "architectures" -> new NvrtcChecks(rig.device()).architectures();
      case "toolkit" -> new NvrtcChecks(rig.device()).toolkit();
      case "nccl-refusal" -> new NcclChecks(rig).refusal();
      case "slices" -> new NcclChecks(rig).slices();
      case "failed-group" -> new NcclChecks(rig).failedGroup();
      case "types" -> results.everyType();
      case "sizes" -> results.everySize();
      case "large" -> results.large();
      case "huge" -> results.huge();
      case "rounding" -> results.rounding();
      case "disagreements" -> faults.disagreements();
      case "swallowed-error" -> faults.swallowedError();
      case "frozen-rank" -> faults.frozenRank();
      case "dead-rank" -> faults.deadRank();
      case "kernel-fault" -> faults.kernelFault();
      case "churn" -> faults.churn();
      default -> throw new IllegalArgumentException("no check is called " + check);
    }
  }

  private static void say(Rig rig, String line) {
    if (rig.rank() == 0) {
      System.out.println(line);
    }
  }
}
