package org.jmpirun.launcher.stacks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.stacks.ThreadStack.Frame;

/**
 * A rank that is no JVM, as it was a moment ago and before it is unwound.
 *
 * @param python its Python threads by id, if any are known
 * @param note what its stack will lack; may be empty
 */
record NativeRank(
    RankId rank, ProcessSnapshot snapshot, Map<Integer, ThreadStack> python, String note) {

  NativeRank withPythonFrames(int pid) {
    try {
      return PySpy.isPython(snapshot)
          ? new NativeRank(rank, snapshot, PySpy.threadsOf(pid), note)
          : this;
    } catch (IOException e) {
      return new NativeRank(rank, snapshot, python, String.valueOf(e.getMessage()));
    }
  }

  /** The main thread, and the others that are in an MPI call. The frames are by thread. */
  RankStack stack(List<List<NativeFrame>> frames, String unwindingProblem) {
    List<NativeThread> shown = new ArrayList<>();
    for (int i = 0; i < frames.size(); i++) {
      ProcessSnapshot.ThreadSnapshot copy = snapshot.threads().get(i);
      NativeThread thread =
          new NativeThread(copy.id(), i == 0 ? "main" : copy.name(), frames.get(i));
      if (i == 0 || thread.isInMpi()) {
        shown.add(thread);
      }
    }
    List<ThreadStack> threads = shown.stream().map(this::stackOf).toList();
    return new RankStack(
        rank,
        threads.size() == 1 ? List.of(new ThreadStack("", threads.getFirst().frames())) : threads,
        unwindingProblem.isEmpty() ? note : unwindingProblem);
  }

  /** Python's frames take the place of its interpreter's. */
  private ThreadStack stackOf(NativeThread thread) {
    ThreadStack interpreted = python.get(thread.id());
    if (interpreted == null) {
      return new ThreadStack(thread.name(), thread.shownWhileRunning());
    }
    List<Frame> frames = new ArrayList<>(interpreted.frames());
    thread.mpiCall().map(Frame::named).ifPresent(frames::addFirst);
    return new ThreadStack(
        interpreted.name().isEmpty() ? thread.name() : interpreted.name(), frames);
  }
}
