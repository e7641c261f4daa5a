package org.jmpirun.e2e.oracle.ranks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;

/**
 * The rank program: {@code OracleProgram FOLDER [CASE...]}. Without cases it runs those in the
 * folder's {@code cases.txt}. It prints {@code WRONG} or {@code REFUSED}, the case's number from 1
 * and the reason, and nothing for a case that is right.
 */
public final class OracleProgram {
  /** How long a rank that threw waits for the others, which may be stuck in the call. */
  private static final Duration AFTER_EXCEPTION = Duration.ofSeconds(3);

  private final Communicators communicators = new Communicators();
  private final Path folder;
  private final Progress progress;
  private final Intracomm control;
  private final int self;

  private OracleProgram(Path folder) throws IOException, MPIException {
    this.folder = folder;
    progress = new Progress(folder);
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    MPI.COMM_SELF.setErrhandler(MPI.ERRORS_RETURN);
    control = MPI.COMM_WORLD.dup();
    self = control.getRank();
  }

  public static void main(String[] args) throws IOException, MPIException {
    MPI.Init(args);
    Path folder = Path.of(args[0]);
    List<String> names =
        args.length > 1
            ? List.of(args).subList(1, args.length)
            : Files.readAllLines(folder.resolve("cases.txt"));
    OracleProgram program = new OracleProgram(folder);
    for (int i = 0; i < names.size(); i++) {
      program.run(i + 1, Case.parse(names.get(i)));
    }
    program.progress.begin(program.self, names.size() + 1);
    MPI.Finalize();
  }

  /** Ends with a barrier, so that a crash or a hang belongs to the latest case begun. */
  private void run(int number, Case spec) throws MPIException {
    progress.begin(self, number);
    try {
      Optional<Peers> peers = communicators.of(spec);
      if (peers.isPresent()) {
        check(number, spec, peers.get()).forEach(fault -> report("WRONG", number, fault));
        communicators.release(peers.get());
      }
    } catch (IOException | MPIException | RuntimeException e) {
      report("WRONG", number, e.toString());
      e.printStackTrace();
      rejoinOrHalt();
      return;
    }
    control.iBarrier().waitFor();
  }

  private List<String> check(int number, Case spec, Peers peers) throws IOException, MPIException {
    if (spec.has("call") && spec.choice("call", CollectiveCall.class) == CollectiveCall.BARRIER) {
      return barrier(spec, peers);
    }
    // An exception leaves the trial open, since MPI may still be using its buffers.
    Trial trial = new Trial(spec, peers);
    if (spec.has("oneSided")) {
      new OneSidedCheck(trial).run().ifPresent(reason -> report("REFUSED", number, reason));
    } else if (spec.has("file")) {
      new FileCheck(trial, folder).run();
    } else {
      CollectiveCall call = spec.choice("call", CollectiveCall.class);
      if (call.reduces()) {
        new ReductionCheck(trial, call).run();
      } else {
        new MovementCheck(trial, call).run();
      }
    }
    try (trial) {
      return trial.faults();
    }
  }

  /** One rank comes late, and nobody who faces it may leave before it has come. */
  private List<String> barrier(Case spec, Peers peers) throws MPIException {
    if (self == peers.all().get(spec.number("root"))) {
      LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
    }
    progress.enterBarrier(self);
    if (spec.is("blocking")) {
      peers.comm().barrier();
    } else {
      peers.comm().iBarrier().waitFor();
    }
    return peers.remote().stream()
        .filter(peer -> !progress.hasEnteredBarrier(peer))
        .map(peer -> "left the barrier before rank " + peer + " had entered it")
        .toList();
  }

  private void rejoinOrHalt() throws MPIException {
    Request barrier = control.iBarrier();
    Instant deadline = Instant.now().plus(AFTER_EXCEPTION);
    while (!barrier.test()) {
      if (Instant.now().isAfter(deadline)) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  private void report(String verdict, int number, String reason) {
    System.out.println(verdict + " " + number + " rank " + self + ": " + reason.replace('\n', ' '));
  }
}
