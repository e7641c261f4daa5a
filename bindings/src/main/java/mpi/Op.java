package mpi;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Primitive;
import org.jspecify.annotations.Nullable;

/** A reduction operation: one of those in {@link MPI}, or a {@link UserFunction}. */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Op implements Freeable, AutoCloseable {
  private static final long NULL = Handle.OP_NULL.value();

  /** The predefined operations, by their number less one. */
  private static final List<Handle> PREDEFINED =
      List.of(
          Handle.MAX,
          Handle.MIN,
          Handle.SUM,
          Handle.PROD,
          Handle.LAND,
          Handle.BAND,
          Handle.LOR,
          Handle.BOR,
          Handle.LXOR,
          Handle.BXOR,
          Handle.MINLOC,
          Handle.MAXLOC,
          Handle.REPLACE,
          Handle.NO_OP);

  /** The user's function; null in a predefined operation. */
  protected final @Nullable UserFunction uf;

  /** The library's handle. */
  protected long handle = NULL;

  private final boolean commutative;
  private final Deque<UserOperation> idle = new ArrayDeque<>(1);
  private boolean freed;
  private @Nullable Datatype datatype;

  /** The predefined operation of that number, from 1 for {@code MAX} to 14 for {@code NO_OP}. */
  protected Op(int type) {
    uf = null;
    commutative = true;
    handle = PREDEFINED.get(type - 1).value();
  }

  /**
   * An operation that runs a function, which must be associative. If it is not commutative, MPI
   * combines the operands in rank order. MPI learns of the operation at its first use.
   */
  public Op(UserFunction function, boolean commute) {
    uf = Objects.requireNonNull(function);
    commutative = commute;
  }

  /**
   * An operation on {@link MPI#DOUBLE}. The function must be associative. If it does not commute,
   * its left operand comes from the lower ranks.
   */
  public static Op ofDoubles(DoubleBinaryOperator function, boolean commute) {
    return new Op(LambdaFunction.ofDoubles(function), commute);
  }

  /** As {@link #ofDoubles}, on {@link MPI#LONG}. */
  public static Op ofLongs(LongBinaryOperator function, boolean commute) {
    return new Op(LambdaFunction.ofLongs(function), commute);
  }

  /** As {@link #ofDoubles}, on {@link MPI#INT}. */
  public static Op ofInts(IntBinaryOperator function, boolean commute) {
    return new Op(LambdaFunction.ofInts(function), commute);
  }

  /** As {@link #ofDoubles}, on a record's {@link Datatype#ofRecord datatype}. */
  public static <R extends Record> Op ofRecords(
      Class<R> type, BinaryOperator<R> function, boolean commute) {
    return new Op(LambdaFunction.ofRecords(type, function), commute);
  }

  static Op predefined(Handle name) {
    return new Op(PREDEFINED.indexOf(name) + 1);
  }

  /** Whether the order of the operands makes no difference. */
  public boolean isCommutative() {
    return commutative;
  }

  /** Whether MPI has no such operation: it is freed, or it is a user's and was never used. */
  public synchronized boolean isNull() {
    return handle == NULL;
  }

  /** Such as {@code MPI.SUM} or {@code Op[commutative]}. */
  @Override
  public String toString() {
    return uf != null
        ? "Op[" + (commutative ? "commutative" : "in rank order") + "]"
        : "MPI."
            + PREDEFINED.stream().filter(name -> name.value() == handle).findFirst().orElseThrow();
  }

  /**
   * Frees a user's operation. Reductions under way still finish, and a second call does nothing.
   */
  @Override
  public synchronized void free() throws MPIException {
    if (uf == null) {
      throw Errors.predefined(Constant.ERR_OP, "operation");
    }
    freed = true;
    handle = NULL;
    while (!idle.isEmpty()) {
      idle.pop().free();
    }
  }

  /** Frees the operation, unless it is predefined. */
  @Override
  public void close() throws MPIException {
    if (uf != null) {
      free();
    }
  }

  /** Sets the datatype that {@link #call} passes on. */
  protected void setDatatype(Datatype type) {
    datatype = type;
  }

  /** Runs the user's function on two byte buffers, or on two arrays of the datatype's elements. */
  protected void call(Object invec, Object inoutvec, int count) throws MPIException {
    apply(Objects.requireNonNull(uf), invec, inoutvec, count, Objects.requireNonNull(datatype));
  }

  static void apply(UserFunction function, Object in, Object inOut, int count, Datatype type)
      throws MPIException {
    if (!(in instanceof ByteBuffer inBytes && inOut instanceof ByteBuffer inOutBytes)) {
      function.call(in, inOut, count, type);
    } else if (type.element() == Primitive.BOOLEAN) {
      function.callOnArrays(inBytes, inOutBytes, count, type);
    } else {
      function.call(inBytes, inOutBytes, count, type);
    }
  }

  /** The handle of a predefined operation. */
  long live() throws MPIException {
    if (uf != null) {
      throw Errors.of(Constant.ERR_OP, "one-sided calls take only the operations in class MPI");
    }
    return handle;
  }

  /** Lends a native operation to one MPI call. */
  synchronized UserOperation borrow(Datatype type) throws MPIException {
    if (freed) {
      throw Errors.nullHandle(Constant.ERR_OP, "operation");
    }
    Objects.requireNonNull(uf).requireFit(type);
    UserOperation operation = idle.isEmpty() ? create() : idle.pop();
    operation.serve(type);
    handle = operation.handle();
    return operation;
  }

  synchronized void takeBack(UserOperation operation) throws MPIException {
    if (freed) {
      operation.free();
    } else {
      idle.push(operation);
    }
  }

  private UserOperation create() throws MPIException {
    Lifecycle.requireRunning();
    String tuningFile = System.getenv().getOrDefault("JMPIRUN_ASSUME_COMMUTATIVE", "");
    if (!commutative && !tuningFile.isEmpty()) {
      throw Errors.of(
          Constant.ERR_OP,
          "a non-commutative operation could give wrong results, since --assume commutative turned on rules in "
              + tuningFile
              + ": leave that promise out");
    }
    return new UserOperation(this, Objects.requireNonNull(uf));
  }
}
