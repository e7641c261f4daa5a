package org.jmpirun.e2e.oracle.ranks;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;
import org.jmpirun.e2e.oracle.model.Operation;
import org.jmpirun.e2e.oracle.model.TypeMap;

/** The collectives that combine data: the result is the ranks' vectors folded in rank order. */
final class ReductionCheck {
  private final Trial trial;
  private final Peers peers;
  private final CollectiveCall call;
  private final Operation operation;
  private final boolean inPlace;

  /** The parts of the vector, in multiples of the case's elements: one, or one for each rank. */
  private final int[] shares;

  private final ModelledType type;
  private final int length;

  ReductionCheck(Trial trial, CollectiveCall call) throws MPIException {
    this.trial = trial;
    this.call = call;
    peers = trial.peers();
    operation = trial.spec().choice("op", Operation.class);
    inPlace = trial.spec().is("inPlace");
    shares = shares();
    length = IntStream.of(shares).sum();
    type = trial.type("shape", length);
  }

  void run() throws MPIException {
    try (Op op = operation.isUsers() ? usersOp() : Api.constant(operation, Op.class)) {
      int rank = peers.rank();
      switch (call) {
        case REDUCE -> reduce(op, peers.all().get(trial.spec().number("root")));
        case ALLREDUCE -> combine(op, items(1), fold(peers.remote()));
        case SCAN -> combine(op, items(1), fold(peers.local().subList(0, rank + 1)));
        case EXSCAN -> exScan(op, rank);
        case REDUCE_LOCAL -> local(op);
        default -> reduceScatter(op, rank);
      }
    }
  }

  private void reduce(Op op, int root) throws MPIException {
    List<Object> rest = List.of(items(1), type.handle(), op, peers.rootArgument(root));
    if (root == peers.self()) {
      GuardedBuffer result = result(1);
      result.expect(type.map(), 0, fold(peers.remote()));
      List<Object> send = peers.isInter() ? Arrays.asList(trial.unusedBuffer()) : send();
      trial.run(call, send, result.load(), rest);
    } else {
      Object send = peers.faces(root) ? operand(peers.self()).load() : trial.unusedBuffer();
      trial.run(call, send, inPlace ? List.of() : Arrays.asList(trial.unusedBuffer()), rest);
    }
  }

  private void exScan(Op op, int rank) throws MPIException {
    if (rank > 0) {
      combine(op, items(1), fold(peers.local().subList(0, rank)));
      return;
    }
    GuardedBuffer result = result(1);
    trial.run(call, send(), result.load(), items(1), type.handle(), op);
    // In place, the standard promises that the first rank's buffer stays as it was.
    if (!inPlace) {
      result.leaveUndefined(type.map(), trial.elements());
    }
  }

  private void local(Op op) throws MPIException {
    GuardedBuffer inOut = result(1);
    inOut.put(type.map(), 0, vector(1));
    inOut.expect(type.map(), 0, fold(List.of(0, 1)));
    trial.run(call, operand(0).load(), inOut.load(), items(1), type.handle(), op);
  }

  private void reduceScatter(Op op, int rank) throws MPIException {
    int fields = trial.elements() * trial.element().fields();
    int from = IntStream.of(shares).limit(rank).sum() * fields;
    long[] own = Arrays.copyOfRange(fold(peers.remote()), from, from + shares[rank] * fields);
    int[] counts = IntStream.of(shares).map(this::items).toArray();
    GuardedBuffer result = result(shares[rank]);
    Object count = call == CollectiveCall.REDUCE_SCATTER ? counts : counts[rank];
    trial.run(call, send(), result.load(), count, type.handle(), op);
    if (inPlace) {
      result.leaveUndefined(type.map(), length * trial.elements());
    }
    result.expect(type.map(), 0, own);
  }

  private void combine(Op op, int count, long[] expected) throws MPIException {
    GuardedBuffer result = result(1);
    result.expect(type.map(), 0, expected);
    trial.run(call, send(), result.load(), count, type.handle(), op);
  }

  /** Both groups of an intercommunicator must share out vectors of the same length. */
  private int[] shares() {
    if (call != CollectiveCall.REDUCE_SCATTER && call != CollectiveCall.REDUCE_SCATTER_BLOCK) {
      return new int[] {1};
    }
    int each = peers.isInter() ? peers.remote().size() : 1;
    int[] parts = new int[peers.size()];
    SplittableRandom random = trial.random("shares", peers.local());
    for (int i = 0; i < each * parts.length; i++) {
      parts[call == CollectiveCall.REDUCE_SCATTER ? random.nextInt(parts.length) : i / each]++;
    }
    return parts;
  }

  private int items(int share) {
    return share * type.items(trial.elements());
  }

  private List<Object> send() {
    return inPlace ? List.of() : List.of(operand(peers.self()).load());
  }

  private GuardedBuffer operand(int rank) {
    GuardedBuffer buffer = trial.input("send buffer", type.map().end(items(length)));
    buffer.put(type.map(), 0, vector(rank));
    return buffer;
  }

  private GuardedBuffer result(int share) {
    GuardedBuffer buffer =
        trial.output("receive buffer", type.map().end(items(inPlace ? length : share)));
    if (inPlace) {
      buffer.put(type.map(), 0, vector(peers.self()));
    }
    return buffer;
  }

  private long[] vector(int rank) {
    return trial.message(rank, length * trial.elements());
  }

  private long[] fold(List<Integer> ranks) {
    return ranks.stream()
        .map(this::vector)
        .reduce((left, right) -> operation.apply(trial.element(), left, right))
        .orElseThrow();
  }

  private Op usersOp() {
    TypeMap map = type.map();
    UserFunction function =
        new UserFunction() {
          @Override
          public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
            int elements = count * map.offsets().length;
            long[] left = map.read(in, 0, elements);
            map.write(
                inOut, 0, 0, operation.apply(map.element(), left, map.read(inOut, 0, elements)));
          }
        };
    return new Op(function, operation != Operation.USER_COMPOSE);
  }
}
