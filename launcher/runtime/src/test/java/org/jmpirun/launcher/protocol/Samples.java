package org.jmpirun.launcher.protocol;

import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.recorder.Operation;
import org.jmpirun.launcher.recorder.PresentCall;
import org.jmpirun.launcher.recorder.RankActivity;

/** Ranks as the recorder would show them. The thread of MPI_Init has the id {@link #MAIN}. */
public final class Samples {
  public static final int MAIN = 1;

  private Samples() {}

  public static RankSample of(int rank, PresentCall... calls) {
    return of(rank, 5, 0, calls);
  }

  public static RankSample of(int rank, long callsBegun, double cpuOutside, PresentCall... calls) {
    RankActivity activity = new RankActivity(100, MAIN, 9, 8, callsBegun, List.of(calls));
    return new RankSample(
        new RankId(0, rank), 100, false, 50 + cpuOutside, 50, 0, true, Optional.of(activity));
  }

  public static PresentCall call(int thread, String name, Operation... operations) {
    return new PresentCall(name, thread, 2, List.of(operations), 0);
  }

  /** The main thread in a blocking call. */
  public static PresentCall in(Operation operation) {
    return call(MAIN, operation.call(), operation);
  }

  public static Operation receive(int peer, int tag, Operation.Communicator on) {
    return new Operation("MPI_Recv", Operation.Kind.RECEIVE, peer, tag, Optional.of(on));
  }

  public static Operation send(int peer, int tag, Operation.Communicator on) {
    return new Operation("MPI_Send", Operation.Kind.SEND, peer, tag, Optional.of(on));
  }

  public static Operation collective(String name, int root, Operation.Communicator on) {
    return new Operation(name, Operation.Kind.COLLECTIVE, root, Operation.NONE, Optional.of(on));
  }

  public static Operation.Communicator communicator(String name, int first, int count, int stride) {
    return new Operation.Communicator(
        name, count, List.of(new Operation.Run(first, count, stride)));
  }
}
