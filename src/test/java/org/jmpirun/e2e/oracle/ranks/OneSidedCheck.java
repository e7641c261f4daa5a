package org.jmpirun.e2e.oracle.ranks;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import org.jmpirun.e2e.oracle.cases.OneSidedCall;
import org.jmpirun.e2e.oracle.cases.Synchronization;
import org.jmpirun.e2e.oracle.model.Operation;
import org.jmpirun.e2e.oracle.model.SerialOrder;

/**
 * Each rank makes one call: round a ring, or, if the case is contended, all to the same place. What
 * the ranks fetch and what the target ends with must fit some order of the calls.
 */
final class OneSidedCheck {
  private final Trial trial;
  private final Peers peers;
  private final OneSidedCall call;
  private final Operation operation;
  private final ModelledType originType;
  private final ModelledType targetType;
  private final int elements;

  OneSidedCheck(Trial trial) throws MPIException {
    this.trial = trial;
    peers = trial.peers();
    call = trial.spec().choice("oneSided", OneSidedCall.class);
    operation =
        call == OneSidedCall.GET ? Operation.NO_OP : trial.spec().choice("op", Operation.class);
    originType = trial.type("shape", 2);
    targetType = trial.type("otherShape", 2);
    elements = trial.elements();
  }

  /** Returns the reason, if the call was refused as unsupported. */
  Optional<String> run() throws MPIException {
    int rank = peers.rank();
    TestWindow window = new TestWindow(trial, bytes(targetType));
    window.win().setErrhandler(MPI.ERRORS_RETURN);
    window.memory().put(targetType.map(), TestWindow.LEAD, initial(rank));
    window.locally(window.memory()::load);
    int[] origins = IntStream.range(0, peers.size()).filter(r -> target(r) == rank).toArray();
    Synchronization sync = trial.spec().choice("sync", Synchronization.class);
    Epoch epoch = new Epoch(window.win(), sync, target(rank), origins);
    GuardedBuffer origin = holding("origin", operand(rank));
    GuardedBuffer result = trial.output("result", call.fetches() ? bytes(originType) : 0);
    epoch.open();
    String refusal = null;
    try {
      if (issue(window, origin.load(), result.load()) instanceof Request request) {
        request.waitFor();
      }
    } catch (MPIException e) {
      if (e.getErrorClass() != MPI.ERR_UNSUPPORTED_OPERATION) {
        throw e;
      }
      refusal = e.getMessage();
    }
    // Once its request has ended, a call is done with this rank's buffers.
    boolean requested = trial.spec().is("request");
    if (!requested) {
      epoch.completeLocally();
    }
    long[] fetched = result.read(originType.map(), 0, call.fetches() ? elements : 0);
    result.expect(originType.map(), 0, fetched);
    origin.difference().ifPresent(trial::fault);
    origin.put(originType.map(), 0, trial.message("reused", elements));
    origin.load();
    if (requested) {
      epoch.completeLocally();
    }
    epoch.close();
    // A call that was refused must have changed nothing.
    boolean[] refused = new boolean[peers.size()];
    refused[rank] = refusal != null;
    peers.comm().allGather(refused, 1, MPI.BOOLEAN);
    int[] served = IntStream.of(origins).filter(other -> !refused[other]).toArray();
    window.memory().expect(targetType.map(), TestWindow.LEAD, outcome(served, fetched));
    window.checkAndFree();
    return Optional.ofNullable(refusal);
  }

  private Object issue(TestWindow window, Object origin, Object result) throws MPIException {
    int rank = peers.rank();
    List<Object> originItems = List.of(originType.items(elements), originType.handle());
    List<Object> place = List.of(target(rank), window.displacement(target(rank)));
    List<Object> targetItems = List.of(targetType.items(elements), targetType.handle());
    Op op = Api.constant(operation, Op.class);
    Object[] arguments =
        switch (call) {
          case PUT -> new Object[] {origin, originItems, place, targetItems};
          case GET -> new Object[] {result, originItems, place, targetItems};
          case ACCUMULATE -> new Object[] {origin, originItems, place, targetItems, op};
          case GET_ACCUMULATE ->
              new Object[] {origin, originItems, result, originItems, place, targetItems, op};
          case FETCH_AND_OP -> new Object[] {origin, result, originType.handle(), place, op};
          case COMPARE_AND_SWAP ->
              new Object[] {
                origin, holding("compare", guess(rank)).load(), result, originType.handle(), place
              };
        };
    if (place.getLast() instanceof Long) {
      Arrays.setAll(
          arguments,
          i -> arguments[i] instanceof Buffer b ? MemorySegment.ofBuffer(b) : arguments[i]);
    }
    String method = trial.spec().is("request") ? Api.prefixed("r", call.method()) : call.method();
    return Api.call(window.win(), method, arguments);
  }

  /** What this rank's window must hold in the end. Collective, if the call fetches. */
  private long[] outcome(int[] origins, long[] fetched) throws MPIException {
    long[] state = initial(peers.rank());
    if (!call.fetches()) {
      for (int origin : origins) {
        state = operation.apply(trial.element(), state, operand(origin));
      }
      return state;
    }
    long[] all = new long[fetched.length * peers.size()];
    peers.comm().allGather(fetched, fetched.length, MPI.LONG, all, fetched.length, MPI.LONG);
    List<SerialOrder.Access> accesses = new ArrayList<>();
    for (int origin : origins) {
      long[] seen = Arrays.copyOfRange(all, origin * state.length, (origin + 1) * state.length);
      long[] guess = call == OneSidedCall.COMPARE_AND_SWAP ? guess(origin) : null;
      accesses.add(new SerialOrder.Access(operand(origin), guess, seen));
    }
    new SerialOrder(trial.element(), operation, accesses).advance(state).ifPresent(trial::fault);
    return state;
  }

  private int target(int rank) {
    return (trial.spec().number("target") + (trial.spec().is("contended") ? 0 : rank))
        % peers.size();
  }

  private long[] initial(int rank) {
    return trial.message("window" + rank, elements);
  }

  private long[] operand(int rank) {
    return trial.message(rank, elements);
  }

  /** What a compare-and-swap compares with: mostly the target's first value, sometimes another. */
  private long[] guess(int rank) {
    return trial.random("guess", rank).nextInt(3) > 0 ? initial(target(rank)) : operand(rank + 1);
  }

  private GuardedBuffer holding(String name, long[] values) {
    GuardedBuffer buffer = trial.input(name, bytes(originType));
    buffer.put(originType.map(), 0, values);
    return buffer;
  }

  private int bytes(ModelledType type) {
    return type.map().end(type.items(elements));
  }
}
