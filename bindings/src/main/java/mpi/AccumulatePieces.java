package mpi;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Makes a get-accumulate to a derived datatype as several simpler ones, from and into packed
 * buffers. That is the same to the program, since only single elements are atomic.
 */
final class AccumulatePieces {
  /** With the description of its runs, a piece stays well below the 8 KiB of a pt2pt fragment. */
  private static final int MAX_BYTES = 4096;

  private static final int MAX_RUNS = 64;

  private final long window;
  private final WindowAccess.Target target;
  private final Op op;
  private final Datatype element;
  private final long width;

  /** The offset and the length of each run of the target's bytes, in turn. */
  private final long[] runs;

  private long origin;
  private long result;

  /** Takes the addresses of the packed buffers, and how many bytes to transfer. */
  AccumulatePieces(
      long window, WindowAccess.Target target, Op op, long origin, long result, long bytes) {
    this.window = window;
    this.target = target;
    this.op = op;
    this.origin = origin;
    this.result = result;
    element = target.type().packedElement();
    width = element.layout().size();
    LongStream.Builder found = LongStream.builder();
    target
        .type()
        .layout()
        .walk((at, length) -> found.add(at).add(length), 0, target.count(), bytes);
    runs = found.build().toArray();
  }

  /** Starts transfers that are short enough to travel with their headers. */
  void issueAll() throws MPIException {
    int[] lengths = new int[MAX_RUNS];
    long[] offsets = new long[MAX_RUNS];
    int next = 0;
    while (next < runs.length) {
      int taken = 0;
      long bytes = 0;
      for (; taken < MAX_RUNS && bytes < MAX_BYTES && next < runs.length; taken++) {
        long fitting = Math.min(runs[next + 1], MAX_BYTES - bytes);
        offsets[taken] = runs[next];
        lengths[taken] = (int) (fitting / width);
        bytes += fitting;
        runs[next] += fitting;
        runs[next + 1] -= fitting;
        next += runs[next + 1] == 0 ? 2 : 0;
      }
      try (Datatype places =
          Datatype.indexed(Arrays.copyOf(lengths, taken), Arrays.copyOf(offsets, taken), element)) {
        places.commit();
        issue(bytes / width, places);
      }
    }
  }

  private void issue(long elements, Datatype type) throws MPIException {
    try (Call call = Call.blocking()) {
      call.values(origin, op.equals(MPI.NO_OP) ? 0 : elements, element.handle);
      call.values(result, elements, element.handle);
      call.values(target.rank(), target.displacement(), 1, type.handle, op.live(), window);
      call.run(Routine.Get_accumulate);
    }
    origin += elements * width;
    result += elements * width;
  }
}
