package org.jmpirun.gpu.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import org.jmpirun.gpu.ffi.ExceptionFactory;
import org.jmpirun.gpu.ffi.HostMemory;

/**
 * The other ranks of a communicator, reached through a private copy of the MPI one. Nothing here
 * blocks inside MPI: every wait ends at a time limit, or when another rank says that it failed.
 */
public final class Peers {
  /** Sets the time limit, in seconds. */
  public static final String TIMEOUT_VARIABLE = "JMPIRUN_GPU_TIMEOUT";

  public static final int DATA_TAG = 1;
  public static final int OFFER_TAG = 2;
  public static final int REQUEST_TAG = 3;
  public static final int DONE_TAG = 4;

  private static final int FAILURE_TAG = 0;
  private static final int TEXT_BYTES = 1024;

  private final HostMemory memory = new HostMemory();
  private final ExceptionFactory exceptions;
  private final Intracomm comm;
  private final int rank;
  private final int size;
  private Duration limit;
  private boolean toldOfFailure;

  private interface MpiCall<T> {
    T get() throws MPIException;
  }

  private interface MpiAction {
    void run() throws MPIException;
  }

  public Peers(Intracomm ranks, Duration limit, ExceptionFactory exceptions) {
    this.exceptions = exceptions;
    this.limit = limit;
    comm = mpi(ranks::iDup);
    Request duplication = Objects.requireNonNull(comm.getRequest());
    if (!SpinWait.await(() -> mpi(duplication::test), limit, () -> {})) {
      throw timeout("all ranks to make the communicator");
    }
    run(() -> comm.setErrhandler(MPI.ERRORS_RETURN));
    rank = mpi(comm::getRank);
    size = mpi(comm::getSize);
  }

  public static ByteBuffer bytes(MemorySegment segment) {
    return segment.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return size;
  }

  /** Memory for messages. It stays until {@link #free}, as MPI may use it after a failure. */
  public MemorySegment allocate(long bytes) {
    return memory.allocate(bytes);
  }

  public Request send(MemorySegment data, int to, int tag) {
    return mpi(() -> comm.iSend(bytes(data), (int) data.byteSize(), MPI.BYTE, to, tag));
  }

  public Request receive(MemorySegment data, int from, int tag) {
    return mpi(() -> comm.iRecv(bytes(data), (int) data.byteSize(), MPI.BYTE, from, tag));
  }

  /** Replaces each 64-bit word by its maximum over all ranks. */
  public void maximize(MemorySegment words, String waitingFor) {
    int count = (int) (words.byteSize() / Long.BYTES);
    await(waitingFor, List.of(mpi(() -> comm.iAllReduce(bytes(words), count, MPI.LONG, MPI.MAX))));
  }

  /** Every rank's short text, by rank. */
  public List<String> gather(String text) {
    MemorySegment slots = allocate((long) size * TEXT_BYTES);
    put(text, slots.asSlice((long) rank * TEXT_BYTES));
    await("all ranks", List.of(mpi(() -> comm.iAllGather(bytes(slots), TEXT_BYTES, MPI.BYTE))));
    return IntStream.range(0, size).mapToObj(r -> slots.getString((long) r * TEXT_BYTES)).toList();
  }

  public void await(String waitingFor, List<Request> requests) {
    for (Request request : requests) {
      await(() -> waitingFor, () -> mpi(request::test));
    }
  }

  public void await(Supplier<String> waitingFor, BooleanSupplier condition) {
    if (!SpinWait.await(condition, limit, this::throwIfAnotherFailed)) {
      throw timeout(waitingFor.get());
    }
  }

  public void shortenLimit(Duration shorter) {
    limit = shorter.compareTo(limit) < 0 ? shorter : limit;
  }

  /** Ends the other ranks' waits, unless one of them has done so already. */
  public void announce(Throwable failure) {
    if (toldOfFailure) {
      return;
    }
    MemorySegment text = allocate(TEXT_BYTES);
    put(failure.getMessage() == null ? failure.toString() : failure.getMessage(), text);
    try {
      List<Request> sends =
          IntStream.range(0, size)
              .filter(r -> r != rank)
              .mapToObj(r -> send(text, r, FAILURE_TAG))
              .toList();
      // Short messages need no receiver, but a first one needs a connection.
      Request[] all = sends.toArray(Request[]::new);
      SpinWait.await(() -> mpi(() -> Request.testAll(all)), Duration.ofSeconds(1), () -> {});
    } catch (RuntimeException mpiIsBroken) {
      failure.addSuppressed(mpiIsBroken);
    }
  }

  /** Only when nothing is under way: a later communicator could inherit stray messages. */
  public void free() {
    run(comm::free);
    memory.close();
  }

  private void throwIfAnotherFailed() {
    Optional<Status> notice =
        mpi(() -> Optional.ofNullable(comm.iProbe(MPI.ANY_SOURCE, FAILURE_TAG)));
    if (notice.isPresent()) {
      int source = mpi(notice.get()::getSource);
      MemorySegment text = allocate(TEXT_BYTES);
      run(() -> comm.recv(bytes(text), TEXT_BYTES, MPI.BYTE, source, FAILURE_TAG));
      toldOfFailure = true;
      throw exceptions.create("rank " + source + " failed: " + text.getString(0));
    }
  }

  private RuntimeException timeout(String waitingFor) {
    return exceptions.create(
        "waited %d s for %s. A rank is dead, stuck or in another call; if it is just slow, raise %s."
            .formatted(limit.toSeconds(), waitingFor, TIMEOUT_VARIABLE));
  }

  private static void put(String text, MemorySegment zeros) {
    zeros.copyFrom(MemorySegment.ofArray(Arrays.copyOf(text.getBytes(UTF_8), TEXT_BYTES - 1)));
  }

  private void run(MpiAction action) {
    mpi(
        () -> {
          action.run();
          return action;
        });
  }

  private <T> T mpi(MpiCall<T> call) {
    try {
      return call.get();
    } catch (MPIException e) {
      throw (RuntimeException) exceptions.create("MPI failed: " + e.getMessage()).initCause(e);
    }
  }
}
