package org.jmpirun.mpj.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One collective that combines this rank's items with the others'. */
final class Reduction {
  /** Making an operation is slow, so two serve all calls, and tell them apart by their datatype. */
  private static final Map<mpi.Datatype, Reduction> UNDER_WAY = new ConcurrentHashMap<>();

  private static final mpi.UserFunction DISPATCH =
      new mpi.UserFunction() {
        @Override
        public void call(Object in, Object inOut, int count, mpi.Datatype vector) {
          if (count > 0) {
            Objects.requireNonNull(UNDER_WAY.get(vector)).combine(in, inOut);
          }
        }
      };

  private static final mpi.Op COMMUTING = new mpi.Op(DISPATCH, true);
  private static final mpi.Op IN_RANK_ORDER = new mpi.Op(DISPATCH, false);

  private interface Collective {
    void run(Object input, int count, mpi.Datatype type, mpi.Op op) throws mpi.MPIException;
  }

  private final mpi.Intracomm comm;
  private final ArraySlice own;
  private final Op op;

  Reduction(mpi.Intracomm comm, ArraySlice own, Op op) {
    if (op.predefined != null) {
      op.predefined.requireFit(own.type());
    }
    this.comm = comm;
    this.own = own;
    this.op = op;
  }

  /** The result is null except at the root. */
  void toRoot(@Nullable ArraySlice result, int root) throws mpi.MPIException {
    Object output;
    if (own.base() == BaseType.OBJECT) {
      output = comm.reduceObject(own.copy(), this::combine, root);
    } else {
      Object filled = result == null ? null : result.output();
      run((input, count, type, with) -> comm.reduce(input, filled, count, type, with, root));
      output = filled;
    }
    if (result != null) {
      result.store(Objects.requireNonNull(output));
    }
  }

  void toAll(ArraySlice result) throws mpi.MPIException {
    if (own.base() == BaseType.OBJECT) {
      result.store(comm.allReduceObject(own.copy(), this::combine));
      return;
    }
    Object output = result.output();
    run((input, count, type, with) -> comm.allReduce(input, output, count, type, with));
    result.store(output);
  }

  void scan(ArraySlice result) throws mpi.MPIException {
    if (own.base() == BaseType.OBJECT) {
      List<Object> all = comm.allGatherObjects(own.copy());
      result.store(all.subList(0, comm.getRank() + 1).stream().reduce(this::combine).orElseThrow());
      return;
    }
    Object output = result.output();
    run((input, count, type, with) -> comm.scan(input, output, count, type, with));
    result.store(output);
  }

  /** {@code counts} has each rank's number of items. */
  void scatter(ArraySlice result, int[] counts) throws mpi.MPIException {
    int[] elements = IntStream.of(counts).map(count -> count * own.type().map.size).toArray();
    mpi.Op inLibrary = inLibrary();
    if (inLibrary != null) {
      Object output = own.base().newArray(result.elements());
      comm.reduceScatter(own.input(), output, elements, own.base().engineType(), inLibrary);
      result.store(output);
      return;
    }
    ArraySlice whole = own.blankCopy();
    toAll(whole);
    result.store(
        whole.input(), IntStream.of(elements).limit(comm.getRank()).sum(), result.elements());
  }

  private mpi.@Nullable Op inLibrary() {
    return op.predefined == null ? null : op.predefined.inLibrary(own.base());
  }

  /** A function gets the vector as one item, since MPJ programs count on seeing all of it. */
  private void run(Collective collective) throws mpi.MPIException {
    mpi.Op inLibrary = inLibrary();
    if (inLibrary != null) {
      collective.run(own.input(), own.elements(), own.base().engineType(), inLibrary);
    } else if (own.elements() > 0) {
      try (mpi.Datatype vector =
          mpi.Datatype.createContiguous(own.elements(), own.base().engineType())) {
        vector.commit();
        UNDER_WAY.put(vector, this);
        try {
          collective.run(own.input(), 1, vector, op.commute ? COMMUTING : IN_RANK_ORDER);
        } finally {
          UNDER_WAY.remove(vector);
        }
      }
    }
  }

  /** Combines two compact arrays into the second, and returns that. */
  private Object combine(Object in, Object inOut) {
    User_function function = op.function;
    if (function == null) {
      Objects.requireNonNull(op.predefined).combine(in, inOut);
    } else if (own.base() != BaseType.OBJECT && own.type().map.isDense()) {
      function.Call(in, 0, inOut, 0, own.count(), own.type());
    } else if (own.count() > 0) {
      // The function expects the datatype's gaps, and the program's own class of array.
      ArraySlice left = own.blankCopy();
      ArraySlice right = own.blankCopy();
      left.store(in);
      right.store(inOut);
      function.Call(
          left.array(), left.offset(), right.array(), right.offset(), own.count(), own.type());
      right.copyTo(inOut, 0);
    }
    return inOut;
  }
}
