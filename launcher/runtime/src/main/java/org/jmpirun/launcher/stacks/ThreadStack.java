package org.jmpirun.launcher.stacks;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a thread is. Frames inside the MPI call are left out, since they differ at every look.
 *
 * @param name empty for the only thread shown of a native rank
 * @param frames innermost first; at least one
 */
public record ThreadStack(String name, List<Frame> frames) {
  /**
   * A call that has not returned.
   *
   * @param function for a summary, such as {@code Comm.recv}
   * @param text all that is known, such as {@code mpi.Comm.recv(Comm.java:12)}
   */
  public record Frame(String function, String text) {
    static Frame named(String function) {
      return new Frame(function, function);
    }
  }

  private static final int MOST_FRAMES = 64;

  private static final int MOST_REPEATS = 3;
  private static final Frame MORE = Frame.named("...");

  /** Dots stand for the rest of a recursion, and for the rest of a very deep stack. */
  public ThreadStack {
    List<Frame> kept = new ArrayList<>();
    int repeats = 0;
    for (int i = 0; i < frames.size() && kept.size() <= MOST_FRAMES; i++) {
      repeats = i > 0 && frames.get(i).equals(frames.get(i - 1)) ? repeats + 1 : 0;
      if (repeats <= MOST_REPEATS) {
        kept.add(repeats == MOST_REPEATS || kept.size() == MOST_FRAMES ? MORE : frames.get(i));
      }
    }
    frames = List.copyOf(kept);
  }

  /** Such as "MPI_Recv from exchange". */
  public String place() {
    String first = frames.getFirst().function();
    return frames.size() > 1 ? first + " from " + frames.get(1).function() : first;
  }
}
