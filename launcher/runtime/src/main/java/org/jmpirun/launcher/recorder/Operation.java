package org.jmpirun.launcher.recorder;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A send, a receive or a collective in progress.
 *
 * @param call the one that began it, such as MPI_Irecv
 * @param peer a rank of MPI_COMM_WORLD (for a collective, its root), {@link #ANY} or {@link #NONE}
 * @param tag or {@link #ANY} or {@link #NONE}
 */
public record Operation(
    String call, Kind kind, int peer, int tag, Optional<Communicator> communicator) {
  public static final int ANY = -1;

  /** There is none, or it is not known. */
  public static final int NONE = -2;

  /** One-sided calls count as sends if they only write, and else as receives. */
  public enum Kind {
    SEND,
    RECEIVE,
    COLLECTIVE
  }

  /**
   * For an intercommunicator, this describes the remote group.
   *
   * @param name MPI's or the user's, or else like {@code unnamed (MPI_Comm_split)}
   * @param runs its members, as ranks of MPI_COMM_WORLD; empty if they are too irregular for the
   *     recorder to store, or belong to another world
   */
  public record Communicator(String name, int size, List<Run> runs) {
    public List<Integer> members() {
      return runs.stream()
          .flatMap(run -> IntStream.range(0, run.count).mapToObj(i -> run.first + i * run.stride))
          .toList();
    }
  }

  /** Ranks at equal steps. Each rank reports its communicators, so lists would be quadratic. */
  public record Run(int first, int count, int stride) {}
}
