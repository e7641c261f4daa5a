package mpi;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import mpi.ffi.Constant;
import mpi.ffi.MpiLibrary;
import mpi.ffi.SignalHandlers;

/** Starts and ends MPI, and knows which of the two has happened. */
final class Lifecycle {
  /** Where launchers tell the job's size. The innermost launcher comes first. */
  private static final List<String> SIZE_VARIABLES =
      List.of("JMPIRUN_SIZE", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");

  private static final List<Runnable> BEFORE_END = new CopyOnWriteArrayList<>();

  private static volatile boolean started;
  private static volatile boolean ended;

  private Lifecycle() {}

  /** Runs {@code MPI_Init} or {@code MPI_Init_thread}. */
  static synchronized void start(Routine init, int requiredThreadLevel) throws MPIException {
    if (started) {
      throw new MPIException("MPI is already initialized: a process calls MPI.Init only once");
    }
    // Native code in this process may have started MPI, and a second start would end the job.
    if (!Routine.Initialized.flagResult()) {
      initialize(init, requiredThreadLevel);
    }
    started = true;
    LibraryEntry.setThreadLevel(MPI.queryThread());
    RankFailure.watchThreads();
    FatalErrors.adopt(MPI.COMM_WORLD);
    FatalErrors.adopt(MPI.COMM_SELF);
    requireLaunchersWorld(System.getenv());
  }

  static void end() throws MPIException {
    // A shutdown hook would wait for ranks that know nothing of this one's failure.
    if (!RankFailure.isExiting()) {
      finish();
    }
  }

  /** Adds a step that {@code Finalize} takes while MPI still runs. */
  static void beforeEnd(Runnable step) {
    BEFORE_END.add(step);
  }

  static boolean isRunning() {
    return started && !ended;
  }

  static void requireRunning() throws MPIException {
    if (!started) {
      throw new MPIException("MPI is not initialized: call MPI.Init first");
    }
    if (ended) {
      throw new MPIException("MPI is finalized: no call may follow MPI.Finalize");
    }
  }

  private static synchronized void finish() throws MPIException {
    for (Runnable step : BEFORE_END) {
      step.run();
    }
    FreedRequests.handOver();
    Routine.Finalize.call();
    ended = true;
    Routine.forgetAll();
    Retained.releaseAllArenas();
  }

  private static void initialize(Routine init, int requiredThreadLevel) throws MPIException {
    Workarounds.applySettings();
    SignalHandlers handlers = new SignalHandlers();
    try (Call call = Call.blocking()) {
      call.values(0, 0, requiredThreadLevel).outputInts(1);
      int code = call.invoke(init);
      if (code != 0) {
        throw Errors.of(
            Constant.ERR_OTHER, MpiLibrary.description() + " failed to start, with code " + code);
      }
    } finally {
      handlers.restore();
    }
  }

  /** A library that can't reach the launcher says nothing, and makes each rank a world of one. */
  private static void requireLaunchersWorld(Map<String, String> environment) throws MPIException {
    for (String variable : SIZE_VARIABLES) {
      String launched = environment.get(variable);
      if (launched == null) {
        continue;
      }
      String size = Integer.toString(MPI.COMM_WORLD.getSize());
      // A spawned process inherits its parent's variables.
      if (!launched.equals(size) && Intercomm.getParent().isNull()) {
        throw Errors.of(
            Constant.ERR_OTHER,
            "the launcher started "
                + launched
                + " ranks ("
                + variable
                + "), but "
                + MpiLibrary.description()
                + " made a world of "
                + size
                + ". Start the job with jmpirun or that library's own launcher (srun needs --mpi=pmix for Open MPI, --mpi=pmi2 for MPICH), or set JMPIRUN_MPI_LIBRARY to the launcher's library");
      }
      return;
    }
  }
}
