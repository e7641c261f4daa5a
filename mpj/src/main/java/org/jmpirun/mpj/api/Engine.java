package org.jmpirun.mpj.api;

import java.util.Objects;

/** Calls the bindings, and translates between their numbers and exceptions and MPJ's. */
final class Engine {
  /** MPJ Express allows negative tags, so the library's highest ones stand for this many. */
  private static final int NEGATIVE_TAGS = 1024;

  private static volatile int libraryTagLimit;

  interface Query<T> {
    T get() throws mpi.MPIException;
  }

  interface Action {
    void run() throws mpi.MPIException;
  }

  private Engine() {}

  static <T> T get(Query<T> query) {
    try {
      return query.get();
    } catch (mpi.MPIException | mpi.UncheckedMPIException e) {
      throw translated(e);
    }
  }

  static void run(Action action) {
    try {
      action.run();
    } catch (mpi.MPIException | mpi.UncheckedMPIException e) {
      throw translated(e);
    }
  }

  static MPIException translated(Exception failure) {
    return MPIException.because(String.valueOf(failure.getMessage()), failure);
  }

  /** MPJ programs call from any thread, and get exceptions for errors. */
  static void start() {
    run(
        () -> {
          if (mpi.MPI.InitThread(new String[0], mpi.MPI.THREAD_MULTIPLE)
              != mpi.MPI.THREAD_MULTIPLE) {
            throw new MPIException(
                "MPJ Express's API needs MPI_THREAD_MULTIPLE, which this MPI library lacks. Choose another with --mpi");
          }
          mpi.MPI.COMM_WORLD.setErrhandler(mpi.MPI.ERRORS_RETURN);
          mpi.MPI.COMM_SELF.setErrhandler(mpi.MPI.ERRORS_RETURN);
          libraryTagLimit =
              (Integer) Objects.requireNonNull(mpi.MPI.COMM_WORLD.getAttr(mpi.MPI.TAG_UB));
        });
  }

  static int highestTag() {
    return libraryTagLimit - NEGATIVE_TAGS;
  }

  static int tag(int tag) {
    if (tag > highestTag() || tag < -NEGATIVE_TAGS) {
      throw new MPIException(
          "tag "
              + tag
              + " is out of range: this MPI library takes "
              + -NEGATIVE_TAGS
              + " to "
              + highestTag());
    }
    return tag < 0 ? highestTag() - tag : tag;
  }

  static int tagOrAny(int tag) {
    return tag == MPI.ANY_TAG ? mpi.MPI.ANY_TAG : tag(tag);
  }

  static int tagOf(mpi.Status status) {
    return status.getTag() > highestTag() ? highestTag() - status.getTag() : status.getTag();
  }

  static int sourceOrAny(int source) {
    return source == MPI.ANY_SOURCE ? mpi.MPI.ANY_SOURCE : source;
  }

  /** A rank that the library gave, which may be none. */
  static int rankOf(int rank) {
    if (rank == mpi.MPI.PROC_NULL) {
      return MPI.PROC_NULL;
    }
    return rank == mpi.MPI.UNDEFINED ? MPI.UNDEFINED : rank;
  }
}
