package mpi;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * Rank 0's side of the workers of a {@link RankPool}: which are free, and which task each of the
 * others has. Under {@code --with-ft ulfm} a worker may die, and its task then goes to another.
 */
final class PoolWorkers {
  private final Comm comm;
  private final Consumer<PoolTask<?>> onOrphan;
  private final Queue<Integer> idle = new ArrayDeque<>();
  private final Map<Integer, PoolTask<?>> running = new HashMap<>();
  private volatile int living;

  /** The consumer gets the task of a worker that has died. */
  PoolWorkers(Comm comm, Consumer<PoolTask<?>> onOrphan) throws MPIException {
    this.comm = comm;
    this.onOrphan = onOrphan;
    living = comm.getSize() - 1;
    IntStream.rangeClosed(1, living).forEach(idle::add);
  }

  /** Any thread may ask. */
  int count() {
    return living;
  }

  boolean anyIdle() {
    return !idle.isEmpty();
  }

  boolean anyBusy() {
    return !running.isEmpty();
  }

  /** Gives the task to a worker that is idle. */
  void start(PoolTask<?> task, EncodedObject message) throws MPIException {
    int worker = idle.remove();
    running.put(worker, task);
    task.copyTo(message);
    try {
      ObjectTransfers.send(message, comm, worker, PoolWorker.TASK);
    } catch (MPIException e) {
      dropFailed(e);
    }
  }

  /** Hands over a task with its outcome's tag, and returns true, if an outcome has come. */
  boolean collect(EncodedObject outcome, ObjIntConsumer<PoolTask<?>> consumer) throws MPIException {
    Status status;
    try {
      status = ObjectTransfers.tryReceive(outcome, comm, MPI.ANY_SOURCE, MPI.ANY_TAG);
    } catch (MPIException e) {
      dropFailed(e);
      return false;
    }
    // A worker's last outcome may arrive after the news of its death.
    PoolTask<?> task = status == null ? null : running.remove(status.getSource());
    if (status == null || task == null) {
      return false;
    }
    idle.add(status.getSource());
    consumer.accept(task, status.getTag());
    return true;
  }

  void dismissAll() throws MPIException {
    try (EncodedObject nothing = new EncodedObject()) {
      nothing.set("");
      for (int worker : List.copyOf(idle)) {
        try {
          ObjectTransfers.send(nothing, comm, worker, PoolWorker.STOP);
        } catch (MPIException e) {
          dropFailed(e);
        }
      }
    }
  }

  /** Throws the error again unless it tells of a dead rank. */
  private void dropFailed(MPIException error) throws MPIException {
    if (error.getErrorClass() != MPI.ERR_PROC_FAILED
        && error.getErrorClass() != MPI.ERR_PROC_FAILED_PENDING) {
      throw error;
    }
    // In this order, a failure that comes between the two calls is reported again and not missed.
    comm.ackFailed();
    try (Group failed = comm.getFailed();
        Group all = comm.getGroup()) {
      int[] places = IntStream.range(0, failed.getSize()).toArray();
      for (int worker : Group.translateRanks(failed, places, all)) {
        idle.remove(worker);
        PoolTask<?> orphan = running.remove(worker);
        if (orphan != null) {
          onOrphan.accept(orphan);
        }
      }
    }
    living = idle.size() + running.size();
  }
}
