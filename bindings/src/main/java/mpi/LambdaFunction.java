package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import mpi.ffi.Constant;
import mpi.ffi.RecordLayout;

/** A {@link UserFunction} that applies a lambda to each pair of numbers or records. */
final class LambdaFunction extends UserFunction {
  private final Datatype operand;
  private final Step step;

  /** Combines the two operands at an offset in bytes. */
  private interface Step {
    void combine(ByteBuffer in, ByteBuffer inOut, int at);
  }

  private LambdaFunction(Datatype operand, Step step) {
    this.operand = operand;
    this.step = step;
  }

  static UserFunction ofDoubles(DoubleBinaryOperator op) {
    return new LambdaFunction(
        MPI.DOUBLE,
        (in, inOut, at) ->
            inOut.putDouble(at, op.applyAsDouble(in.getDouble(at), inOut.getDouble(at))));
  }

  static UserFunction ofLongs(LongBinaryOperator op) {
    return new LambdaFunction(
        MPI.LONG,
        (in, inOut, at) -> inOut.putLong(at, op.applyAsLong(in.getLong(at), inOut.getLong(at))));
  }

  static UserFunction ofInts(IntBinaryOperator op) {
    return new LambdaFunction(
        MPI.INT,
        (in, inOut, at) -> inOut.putInt(at, op.applyAsInt(in.getInt(at), inOut.getInt(at))));
  }

  static <R extends Record> UserFunction ofRecords(Class<R> type, BinaryOperator<R> op) {
    Datatype operand = Datatype.ofRecord(type);
    RecordLayout layout = Objects.requireNonNull(operand.records());
    return new LambdaFunction(
        operand,
        (in, inOut, at) -> {
          long left = MemorySegment.ofBuffer(in).address() + at;
          long right = MemorySegment.ofBuffer(inOut).address() + at;
          layout.write(
              right, op.apply(type.cast(layout.read(left)), type.cast(layout.read(right))));
        });
  }

  @Override
  void requireFit(Datatype type) throws MPIException {
    boolean fits =
        operand.records() == null
            ? type.leaf().equals(operand)
            : operand.records().equals(type.records());
    if (!fits) {
      throw Errors.of(
          Constant.ERR_OP, "the operation combines " + operand + ", but the datatype is " + type);
    }
  }

  @Override
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
    long width = operand.layout().size();
    Layout.Runs each =
        (offset, bytes) -> {
          for (long at = offset; at < offset + bytes; at += width) {
            step.combine(in, inOut, (int) at);
          }
        };
    type.layout().walk(each, 0, count, Long.MAX_VALUE);
  }
}
