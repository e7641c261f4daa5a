package org.jmpirun.launcher.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A copy of the file that one rank counts into. {@code recorder/record.h} defines the layout. */
final class RecordFile {
  private static final int FORMAT = 2;

  // Offsets in struct record.
  private static final int PID = 4;
  private static final int INIT_THREAD = 8;
  private static final int FUNCTION_COUNT = 12;
  private static final int WORLD_SIZE = 16;
  private static final int FIRST_TICK = 24;
  private static final int FIRST_NANOS = 32;
  private static final int RECENT_TICK = 40;
  private static final int RECENT_NANOS = 48;
  private static final int INIT_END = 56;
  private static final int FINALIZE_START = 64;
  private static final int FINALIZE_END = 72;
  private static final int MPI_TICKS = 80;
  private static final int INSIDE_SINCE = 88;
  private static final int CALLS_BEGUN = 96;
  private static final int CPU_NANOS = 104;
  private static final int PEAK_BYTES = 112;
  private static final int WAIT_NANOS_AT_INIT = 120;
  private static final int WAIT_NANOS = 128;
  private static final int SLOTS = 136;

  private static final int SLOT_COUNT = 64;
  private static final int SLOT_BYTES = 152;
  private static final int OPERATIONS_PER_SLOT = 8;
  private static final int COMMUNICATORS = SLOTS + SLOT_COUNT * SLOT_BYTES;
  private static final int COMMUNICATOR_COUNT = 256;
  private static final int COMMUNICATOR_BYTES = 192;
  private static final int RUNS_PER_COMMUNICATOR = 10;
  private static final int FUNCTIONS = COMMUNICATORS + COMMUNICATOR_COUNT * COMMUNICATOR_BYTES;
  private static final int FUNCTION_BYTES = 832;
  private static final int SIZE_CLASSES = 32;

  private static final List<Operation.Kind> KINDS =
      List.of(Operation.Kind.SEND, Operation.Kind.RECEIVE, Operation.Kind.COLLECTIVE);

  private final ByteBuffer bytes;
  private final ByteBuffer slotsAgain;
  private final double secondsPerTick;
  private final long now;

  private RecordFile(ByteBuffer bytes, ByteBuffer slotsAgain) {
    this.bytes = bytes;
    this.slotsAgain = slotsAgain;
    double nanosPerTick =
        (double) (bytes.getLong(RECENT_NANOS) - bytes.getLong(FIRST_NANOS))
            / (bytes.getLong(RECENT_TICK) - bytes.getLong(FIRST_TICK));
    secondsPerTick = nanosPerTick / 1e9;
    // System.nanoTime is CLOCK_MONOTONIC too.
    now =
        bytes.getLong(RECENT_TICK)
            + (long) ((System.nanoTime() - bytes.getLong(RECENT_NANOS)) / nanosPerTick);
  }

  /** Empty until the rank has entered MPI_Init. */
  static Optional<RecordFile> read(Path file) {
    try {
      ByteBuffer bytes = copy(file, Integer.MAX_VALUE);
      return bytes.limit() < FUNCTIONS || bytes.getInt(0) != FORMAT
          ? Optional.empty()
          : Optional.of(new RecordFile(bytes, copy(file, COMMUNICATORS)));
    } catch (IOException notThere) {
      return Optional.empty();
    }
  }

  int pid() {
    return bytes.getInt(PID);
  }

  int initThread() {
    return bytes.getInt(INIT_THREAD);
  }

  RankActivity activity() {
    return new RankActivity(
        pid(), initThread(), seconds(), mpiSeconds(), bytes.getLong(CALLS_BEGUN), presentCalls());
  }

  /** For a rank that has just ended. The calls that it was ended in count up to now. */
  RankProfile profile(int rank, ProcessUsage lastSeen) {
    Map<String, CallTotals> calls = new TreeMap<>();
    int functionCount = bytes.getInt(FUNCTION_COUNT);
    for (int id = 0; id < functionCount; id++) {
      CallTotals totals = totals(id);
      if (totals.count() > 0) {
        calls.put(functionName(id), totals);
      }
    }
    for (PresentCall call : presentCalls()) {
      calls.merge(call.name(), new CallTotals(1, 0, call.seconds(), List.of()), CallTotals::plus);
    }
    double init = removeSeconds(calls, "MPI_Init") + removeSeconds(calls, "MPI_Init_thread");
    double finalize = removeSeconds(calls, "MPI_Finalize");
    long[] sent = new long[bytes.getInt(WORLD_SIZE)];
    int peers = FUNCTIONS + functionCount * FUNCTION_BYTES;
    for (int peer = 0; peer < sent.length; peer++) {
      sent[peer] = bytes.getLong(peers + peer * Long.BYTES);
    }
    return new RankProfile(
        rank,
        bytes.getLong(FINALIZE_END) != 0,
        seconds(),
        mpiSeconds(),
        init,
        finalize,
        usage(lastSeen),
        calls,
        PeerBytes.of(sent));
  }

  /** The agent's readings of the wait count from the thread's start, and go on in MPI_Finalize. */
  private ProcessUsage usage(ProcessUsage lastSeen) {
    ProcessUsage own =
        new ProcessUsage(
            bytes.getLong(CPU_NANOS) / 1e9,
            bytes.getLong(WAIT_NANOS) / 1e9,
            bytes.getLong(PEAK_BYTES));
    ProcessUsage latest = lastSeen.max(own);
    double waited = (bytes.getLong(FINALIZE_START) == 0 ? latest : own).cpuWaitSeconds();
    return new ProcessUsage(
        latest.cpuSeconds(),
        Math.min(seconds(), waited - bytes.getLong(WAIT_NANOS_AT_INIT) / 1e9),
        latest.peakBytes());
  }

  private static ByteBuffer copy(Path file, int limit) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return ByteBuffer.wrap(in.readNBytes(limit)).order(ByteOrder.nativeOrder());
    }
  }

  private static double removeSeconds(Map<String, CallTotals> calls, String name) {
    CallTotals removed = calls.remove(name);
    return removed == null ? 0 : removed.seconds();
  }

  private double seconds() {
    long start = bytes.getLong(INIT_END);
    long end = bytes.getLong(FINALIZE_START);
    return end == 0 ? secondsSince(start) : (end - start) * secondsPerTick;
  }

  private double mpiSeconds() {
    double finished = bytes.getLong(MPI_TICKS) * secondsPerTick;
    return Math.min(seconds(), finished + secondsSince(bytes.getLong(INSIDE_SINCE)));
  }

  /** A tick of 0 stands for never. */
  private double secondsSince(long tick) {
    return tick == 0 ? 0 : Math.max(0, now - tick) * secondsPerTick;
  }

  private List<PresentCall> presentCalls() {
    List<PresentCall> calls = new ArrayList<>();
    for (int slot = SLOTS; slot < COMMUNICATORS; slot += SLOT_BYTES) {
      long since = bytes.getLong(slot);
      if (since == 0) {
        continue;
      }
      // A slot that has changed since may have been copied while it was half written.
      boolean steady = slotsAgain.getLong(slot) == since;
      int count = steady ? (int) bytes.getLong(slot + 16) : 0;
      List<Operation> operations = new ArrayList<>();
      for (int i = 0; i < Math.min(count, OPERATIONS_PER_SLOT); i++) {
        operations.add(operation(slot + 24 + 16 * i));
      }
      calls.add(
          new PresentCall(
              functionName(bytes.getShort(slot + 12)),
              bytes.getInt(slot + 8),
              secondsSince(since),
              operations,
              count - operations.size()));
    }
    return calls;
  }

  private Operation operation(int at) {
    int entry = bytes.getInt(at + 4);
    return new Operation(
        functionName(bytes.getShort(at)),
        KINDS.get(bytes.getShort(at + 2)),
        bytes.getInt(at + 8),
        bytes.getInt(at + 12),
        entry < 0
            ? Optional.empty()
            : Optional.of(communicator(COMMUNICATORS + entry * COMMUNICATOR_BYTES)));
  }

  private Operation.Communicator communicator(int at) {
    List<Operation.Run> runs = new ArrayList<>();
    for (int i = 0; i < Math.min(bytes.getInt(at + 68), RUNS_PER_COMMUNICATOR); i++) {
      int run = at + 72 + 12 * i;
      runs.add(new Operation.Run(bytes.getInt(run), bytes.getInt(run + 4), bytes.getInt(run + 8)));
    }
    return new Operation.Communicator(text(at, 64), bytes.getInt(at + 64), runs);
  }

  private String functionName(int id) {
    return text(FUNCTIONS + id * FUNCTION_BYTES, 40);
  }

  private CallTotals totals(int id) {
    int at = FUNCTIONS + id * FUNCTION_BYTES;
    List<CallTotals.SizeClass> sizes = new ArrayList<>();
    for (int index = 0; index < SIZE_CLASSES; index++) {
      int size = at + 64 + 24 * index;
      if (bytes.getLong(size) > 0) {
        sizes.add(
            new CallTotals.SizeClass(
                (1L << index) / 2,
                bytes.getLong(size),
                bytes.getLong(size + 8),
                bytes.getLong(size + 16) * secondsPerTick));
      }
    }
    return new CallTotals(
        bytes.getLong(at + 40),
        bytes.getLong(at + 48),
        bytes.getLong(at + 56) * secondsPerTick,
        sizes);
  }

  private String text(int at, int capacity) {
    int length = 0;
    while (length < capacity && bytes.get(at + length) != 0) {
      length++;
    }
    return UTF_8.decode(bytes.slice(at, length)).toString();
  }
}
