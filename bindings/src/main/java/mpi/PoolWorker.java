package mpi;

import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The side of a {@link RankPool} that runs tasks. Each message's tag says what it holds. */
final class PoolWorker {
  static final int TASK = 0;
  static final int STOP = 1;
  static final int RESULT = 2;
  static final int EXCEPTION = 3;

  /** A task without a result, as it travels. */
  record RunnableTask(@SuppressWarnings("serial") Runnable task)
      implements Callable<@Nullable Object>, Serializable {
    @Override
    public @Nullable Object call() {
      task.run();
      return null;
    }
  }

  private PoolWorker() {}

  /** Runs tasks until rank 0 says to stop. */
  static void work(Comm comm) throws MPIException {
    try (EncodedObject message = new EncodedObject()) {
      while (ObjectTransfers.receive(message, comm, 0, MPI.ANY_TAG).getTag() != STOP) {
        int tag = run(message);
        ObjectTransfers.send(message, comm, 0, tag);
      }
    }
  }

  /** Replaces a task by its outcome, and returns the tag for that. */
  static int run(EncodedObject message) {
    try {
      message.set(((Callable<?>) Objects.requireNonNull(message.get())).call());
      return RESULT;
    } catch (Exception | Error thrown) {
      if (message.set(thrown).isFailure()) {
        message.set(standIn(thrown));
      }
      return EXCEPTION;
    }
  }

  /** Has the words and the stack of an exception that holds something unserializable. */
  private static Throwable standIn(Throwable thrown) {
    Throwable standIn = new IllegalStateException(thrown.toString());
    standIn.setStackTrace(thrown.getStackTrace());
    return standIn;
  }
}
