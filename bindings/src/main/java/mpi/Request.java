package mpi;

import java.nio.Buffer;
import java.util.concurrent.CompletableFuture;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking operation. Its buffers stay allocated until it completes, even if the program
 * drops them. The static calls skip the null entries of an array, as they do null and inactive
 * requests.
 */
public class Request implements Freeable, AutoCloseable {
  static final long NULL = getNull();

  /** The library's handle. */
  protected long handle;

  /** The buffer given to {@link #addSendBufRef}. */
  protected @Nullable Buffer sendBuf;

  /** The buffer given to {@link #addRecvBufRef}. */
  protected @Nullable Buffer recvBuf;

  private @Nullable Retained retained;

  /** Completes the operation in this object's place, from {@link #toFuture} on. */
  private @Nullable RequestFuture future;

  /** Set while an array is searched for a request that is in it twice. */
  private boolean listed;

  /** Wraps a handle. */
  protected Request(long handle) {
    this.handle = handle;
  }

  /** The handle of the null request. */
  protected static long getNull() {
    return Handle.REQUEST_NULL.value();
  }

  /** Keeps a buffer reachable for as long as this object is. */
  protected final void addSendBufRef(Buffer buf) {
    sendBuf = buf;
  }

  /** Keeps a second buffer reachable for as long as this object is. */
  protected final void addRecvBufRef(Buffer buf) {
    recvBuf = buf;
  }

  /** Whether the request is freed or, unless it is persistent, known to be complete. */
  public final boolean isNull() {
    return handle == NULL;
  }

  /** Says whether the request is still to be completed. */
  @Override
  public String toString() {
    return Descriptions.describe(this, isNull() && !hasPendingFuture(), () -> "active");
  }

  /** Gives up the request. The operation goes on, and keeps its buffers until it completes. */
  @Override
  public void free() throws MPIException {
    if (!isNull()) {
      requireNoPendingFuture();
      FreedRequests.add(new Request(handle).retaining(retained));
      handle = NULL;
      retained = null;
    }
  }

  /** The same as {@link #free}; it does not wait. */
  @Override
  public void close() throws MPIException {
    free();
  }

  /** Asks MPI to cancel the operation. The request must still be completed or freed. */
  public final void cancel() throws MPIException {
    if (future != null) {
      future.cancel();
    } else {
      Routine.Cancel.update(live());
    }
  }

  /** Waits until the operation completes. */
  public final void waitFor() throws MPIException {
    if (future != null) {
      future.await();
      return;
    }
    try (Call call = Call.blocking()) {
      long slot = call.inOut(handle);
      finish(call.ignoredStatus().invoke(Routine.Wait), slot, true);
    }
  }

  /** Waits until the operation completes, and tells how. */
  public final Status waitStatus() throws MPIException {
    if (future != null) {
      return future.await();
    }
    try (Call call = Call.blocking()) {
      long slot = call.inOut(handle);
      long status = call.output(Status.BYTES);
      finish(call.invoke(Routine.Wait), slot, true);
      return Status.read(status);
    }
  }

  /** Completes the request if the operation is done, and tells whether it was. */
  public final boolean test() throws MPIException {
    if (future != null) {
      return testStatus() != null;
    }
    try (Call call = Call.blocking()) {
      long slot = call.inOut(handle);
      long done = call.outputInts(1);
      int code = call.ignoredStatus().invoke(Routine.Test);
      finish(code, slot, Memory.getInt(done) != 0);
      return Memory.getInt(done) != 0;
    }
  }

  /** As {@link #test}, but returns the status, or null if the operation is not done. */
  public final @Nullable Status testStatus() throws MPIException {
    if (future != null) {
      return future.isDone() ? future.await() : null;
    }
    try (Call call = Call.blocking()) {
      long slot = call.inOut(handle);
      long done = call.outputInts(1);
      long status = call.output(Status.BYTES);
      int code = call.invoke(Routine.Test);
      finish(code, slot, Memory.getInt(done) != 0);
      return Memory.getInt(done) != 0 ? Status.read(status) : null;
    }
  }

  /** As {@link #testStatus}, but leaves the request to be completed later. */
  public final @Nullable Status getStatus() throws MPIException {
    if (future != null) {
      return testStatus();
    }
    try (Call call = Call.blocking()) {
      Status status = call.value(handle).statusIfReady(Routine.Request_get_status);
      if (status != null) {
        completed();
      }
      return status;
    }
  }

  /**
   * A future that completes with the operation, once the buffers hold its result. A background
   * thread tests the request, at any thread level, and runs the future's callbacks, which may call
   * MPI. The request's own methods go on working, but those that take an array refuse it until
   * then. To cancel the operation, cancel the request, not the future.
   */
  public final CompletableFuture<Status> toFuture() {
    if (future == null && isNull()) {
      // This may be MPI.REQUEST_NULL, which all of the program shares.
      return CompletableFuture.completedFuture(Unchecked.get(this::waitStatus));
    }
    if (future == null) {
      future = new RequestFuture(new Request(handle).retaining(retained));
      if (!(this instanceof Prequest)) {
        handle = NULL;
        retained = null;
      }
    }
    return future.future();
  }

  /** Waits for one request, and returns its index; {@link MPI#UNDEFINED} if none is active. */
  public static int waitAny(Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  /** As {@link #waitAny}, with the index in the status. */
  public static Status waitAnyStatus(Request[] requests) throws MPIException {
    return RequestArrays.waitAny(requests);
  }

  /**
   * Completes one request that is done, and returns its index; {@link MPI#UNDEFINED} if there is
   * none.
   */
  public static int testAny(Request[] requests) throws MPIException {
    Status status = testAnyStatus(requests);
    return status == null ? MPI.UNDEFINED : status.getIndex();
  }

  /**
   * As {@link #testAny}, with the index in the status; null if some requests are active and none is
   * done.
   */
  public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
    return RequestArrays.testAny(requests);
  }

  /** Waits for all the requests. */
  public static void waitAll(Request[] requests) throws MPIException {
    RequestArrays.waitAll(requests, false);
  }

  /** Waits for all the requests, and returns their statuses in the same order. */
  public static Status[] waitAllStatus(Request[] requests) throws MPIException {
    return RequestArrays.waitAll(requests, true);
  }

  /** Completes the requests only if all are done, and tells whether they were. */
  public static boolean testAll(Request[] requests) throws MPIException {
    return testAllStatus(requests) != null;
  }

  /** As {@link #testAll}, but returns the statuses, or null if not all are done. */
  public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
    return RequestArrays.testAll(requests);
  }

  /**
   * Waits for at least one request, and returns the indices of those done; null if none is active.
   */
  public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
    return indices(waitSomeStatus(requests));
  }

  /** As {@link #waitSome}, with the indices in the statuses. */
  public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
    return RequestArrays.some(Routine.Waitsome, requests);
  }

  /**
   * Completes the requests that are done, if any, and returns their indices; null if none is
   * active.
   */
  public static int @Nullable [] testSome(Request[] requests) throws MPIException {
    return indices(testSomeStatus(requests));
  }

  /** As {@link #testSome}, with the indices in the statuses. */
  public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
    return RequestArrays.some(Routine.Testsome, requests);
  }

  /**
   * The requests' handles. MPI would free a request twice that is listed twice, so that is refused.
   */
  protected static long[] getHandles(Request[] requests) {
    long[] handles = new long[requests.length];
    boolean repeated = false;
    boolean pending = false;
    for (int i = 0; i < requests.length; i++) {
      handles[i] = requests[i] == null ? NULL : requests[i].handle;
      pending |= requests[i] != null && requests[i].hasPendingFuture();
      if (handles[i] != NULL) {
        repeated |= requests[i].listed;
        requests[i].listed = true;
      }
    }
    for (Request request : requests) {
      if (request != null) {
        request.listed = false;
      }
    }
    if (pending) {
      throw pendingFuture();
    }
    if (repeated) {
      throw new IllegalArgumentException("the array holds the same request twice");
    }
    return handles;
  }

  /** Gives the requests the handles that MPI left in their place. */
  protected static void setHandles(Request[] requests, long[] handles) {
    for (int i = 0; i < requests.length; i++) {
      if (requests[i] != null) {
        requests[i].handle = handles[i];
      }
    }
  }

  final Request retaining(@Nullable Retained inUse) {
    retained = inUse;
    return this;
  }

  final long live() throws MPIException {
    if (isNull()) {
      throw Errors.nullHandle(Constant.ERR_REQUEST, "request");
    }
    return handle;
  }

  /** The handle, once the buffers are ready for MPI again. */
  final long restartable() throws MPIException {
    long live = live();
    requireNoPendingFuture();
    future = null;
    if (retained != null) {
      retained.restart();
    }
    return live;
  }

  /** Hands the buffers back to the program. A persistent request keeps them for its next start. */
  final void completed() {
    if (retained != null) {
      retained.complete();
    }
  }

  /** Whether an arena or a stand-in waits for somebody to notice the operation's end. */
  final boolean awaitsCompletion() {
    return retained != null && retained.awaitsCompletion();
  }

  /** Lets go of the buffers if MPI is done with the request. */
  final void releaseIfNull() throws MPIException {
    Retained inUse = retained;
    if (inUse != null && isNull()) {
      retained = null;
      inUse.release();
    }
  }

  private boolean hasPendingFuture() {
    return future != null && !future.isDone();
  }

  private void requireNoPendingFuture() {
    if (hasPendingFuture()) {
      throw pendingFuture();
    }
  }

  private static IllegalStateException pendingFuture() {
    return new IllegalStateException("the request's future is not complete: wait for that first");
  }

  /** MPI frees a failed request too, so the handle is read before the error is thrown. */
  private void finish(int code, long slot, boolean done) throws MPIException {
    handle = Memory.getLong(slot);
    if (done) {
      completed();
    }
    releaseIfNull();
    Errors.check(code);
  }

  private static int @Nullable [] indices(Status @Nullable [] statuses) {
    if (statuses == null) {
      return null;
    }
    int[] indices = new int[statuses.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = statuses[i].getIndex();
    }
    return indices;
  }
}
