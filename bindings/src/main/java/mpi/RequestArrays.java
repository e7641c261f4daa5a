package mpi;

import mpi.ffi.Memory;
import mpi.ffi.MpiLibrary;
import org.jspecify.annotations.Nullable;

/** Waits for and tests several requests at once. */
final class RequestArrays {
  private static final long STATUS_STRIDE = MpiLibrary.ABI.statusBytes();

  private RequestArrays() {}

  static Status waitAny(Request[] requests) throws MPIException {
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      long index = call.outputInts(1);
      long status = call.output(Status.BYTES);
      finish(call.invoke(Routine.Waitany), requests, handles);
      completed(requests, Memory.getInt(index));
      return Status.read(status).at(Memory.getInt(index));
    }
  }

  static @Nullable Status testAny(Request[] requests) throws MPIException {
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      long index = call.outputInts(1);
      long done = call.outputInts(1);
      long status = call.output(Status.BYTES);
      finish(call.invoke(Routine.Testany), requests, handles);
      completed(requests, Memory.getInt(done) == 0 ? MPI.UNDEFINED : Memory.getInt(index));
      return Memory.getInt(done) == 0 ? null : Status.read(status).at(Memory.getInt(index));
    }
  }

  static Status[] waitAll(Request[] requests, boolean withStatuses) throws MPIException {
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      long statuses = addStatuses(call, requests);
      finish(causeOf(call.invoke(Routine.Waitall), statuses, requests.length), requests, handles);
      allCompleted(requests);
      return read(statuses, withStatuses ? requests.length : 0);
    }
  }

  static Status @Nullable [] testAll(Request[] requests) throws MPIException {
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      long done = call.outputInts(1);
      long statuses = addStatuses(call, requests);
      finish(causeOf(call.invoke(Routine.Testall), statuses, requests.length), requests, handles);
      if (Memory.getInt(done) == 0) {
        return null;
      }
      allCompleted(requests);
      return read(statuses, requests.length);
    }
  }

  static Status @Nullable [] some(Routine routine, Request[] requests) throws MPIException {
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      long count = call.outputInts(1);
      long indices = call.outputInts(requests.length);
      long statuses = addStatuses(call, requests);
      finish(causeOf(call.invoke(routine), statuses, requests.length), requests, handles);
      if (Memory.getInt(count) == MPI.UNDEFINED) {
        return null;
      }
      Status[] done = read(statuses, Memory.getInt(count));
      for (int i = 0; i < done.length; i++) {
        done[i].at(Memory.getInt(indices + (long) i * Integer.BYTES));
        completed(requests, done[i].getIndex());
      }
      return done;
    }
  }

  static void startAll(Request[] requests) throws MPIException {
    for (Request request : requests) {
      request.restartable();
    }
    try (Call call = Call.blocking()) {
      long handles = add(call, requests);
      finish(call.invoke(Routine.Startall), requests, handles);
    }
  }

  private static void allCompleted(Request[] requests) {
    for (int i = 0; i < requests.length; i++) {
      completed(requests, i);
    }
  }

  /** A persistent request keeps its handle, so only the routine's answer shows that it is done. */
  private static void completed(Request[] requests, int index) {
    if (index != MPI.UNDEFINED && requests[index] != null) {
      requests[index].completed();
    }
  }

  private static long add(Call call, Request[] requests) {
    return call.value(requests.length).handles(Request.getHandles(requests));
  }

  private static long addStatuses(Call call, Request[] requests) {
    return call.output((long) requests.length * Status.BYTES);
  }

  private static Status[] read(long statuses, int count) {
    Status[] read = new Status[count];
    for (int i = 0; i < count; i++) {
      read[i] = Status.read(statuses + i * STATUS_STRIDE);
    }
    return read;
  }

  /**
   * A throwing call returns no statuses, so "error in status" becomes the first error among them.
   */
  private static int causeOf(int code, long statuses, int count) throws MPIException {
    if (Errors.classOf(code) == MPI.ERR_IN_STATUS) {
      for (Status status : read(statuses, count)) {
        if (status.getError() != MPI.SUCCESS
            && Errors.classOf(status.getError()) != MPI.ERR_PENDING) {
          return status.getError();
        }
      }
    }
    return code;
  }

  private static void finish(int code, Request[] requests, long array) throws MPIException {
    long[] handles = new long[requests.length];
    for (int i = 0; i < handles.length; i++) {
      handles[i] = Memory.getHandle(array, i);
    }
    Request.setHandles(requests, handles);
    releaseFrom(0, requests);
    Errors.check(code);
  }

  /** Releases every completed request, even if one throws its user function's exception. */
  private static void releaseFrom(int first, Request[] requests) throws MPIException {
    int next = first;
    try {
      while (next < requests.length) {
        Request request = requests[next++];
        if (request != null) {
          request.releaseIfNull();
        }
      }
    } finally {
      if (next < requests.length) {
        releaseFrom(next, requests);
      }
    }
  }
}
