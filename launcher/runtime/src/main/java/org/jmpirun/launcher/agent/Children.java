package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.Spawner;

/**
 * The job's processes among this JVM's children: the ranks, and whatever they orphan. Children from
 * before the job, such as {@code ssh} or a {@code tee} of our caller's, are left alone. The agents
 * of one JVM share this object, as they share SIGCHLD.
 */
final class Children {
  static final Children OF_THIS_JVM = new Children();

  private static final Duration DEATH_LIMIT = Duration.ofSeconds(3);
  private static final long RECHECK_MILLIS = 10;

  private final int ownPid = Processes.ownPid();
  private final Map<Integer, IntConsumer> ranks = new HashMap<>();
  private Set<Integer> bystanders = Set.of();
  private int agents;

  private Children() {
    try {
      // The first use of ProcessBuilder resets SIGCHLD, so that must be over before we handle it.
      Class.forName("java.lang.ProcessImpl");
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    Signal.CHLD.handle(this::reap);
  }

  synchronized void enter() {
    if (agents++ == 0) {
      bystanders = Set.copyOf(ProcessTree.children(ownPid));
      Processes.adoptOrphans(true);
    }
  }

  /** The listener gets the process's wait status, on another thread. */
  synchronized int spawn(Spawner.Command command, IntConsumer listener) throws IOException {
    int pid = Spawner.spawn(command);
    ranks.put(pid, listener);
    return pid;
  }

  /** Kills all that is left of the job. A process stuck in the kernel is not waited for long. */
  synchronized void killAll() {
    long deadline = System.nanoTime() + DEATH_LIMIT.toNanos();
    List<Integer> left = ofTheJob();
    while (!left.isEmpty() && System.nanoTime() - deadline < 0) {
      for (int child : left) {
        ProcessTree.from(child).forEach(pid -> Processes.signal(pid, Signal.KILL.number()));
      }
      Threads.await(this, () -> ofTheJob().isEmpty(), RECHECK_MILLIS);
      reap();
      left = ofTheJob();
    }
  }

  synchronized void leave() {
    killAll();
    if (--agents == 0) {
      Processes.adoptOrphans(false);
    }
  }

  private synchronized void reap() {
    if (agents == 0) {
      return;
    }
    for (int pid : ofTheJob()) {
      Processes.reap(pid)
          .ifPresent(
              status -> {
                IntConsumer listener = ranks.remove(pid);
                if (listener != null) {
                  listener.accept(status);
                }
              });
    }
    notifyAll();
  }

  private List<Integer> ofTheJob() {
    // The kernel's list may skip a child while others come and go, so the ranks don't rely on it.
    List<Integer> pids = new ArrayList<>(ranks.keySet());
    for (int pid : ProcessTree.children(ownPid)) {
      if (!bystanders.contains(pid) && !ranks.containsKey(pid)) {
        pids.add(pid);
      }
    }
    return pids;
  }
}
