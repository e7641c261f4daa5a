package org.jmpirun.launcher.posix;

import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.Spawner;

/**
 * The children that one owner has started: an attempt its ranks, a job its keeper. SIGCHLD belongs
 * to the whole process, so all owners share one registry. A child that nobody has registered, such
 * as {@code ssh} or a helper from {@link ProcessBuilder}, is neither reaped nor killed.
 */
public final class ChildProcesses {
  private record Child(ChildProcesses owner, IntConsumer onExit) {}

  private static final Duration DEATH_LIMIT = Duration.ofSeconds(3);
  private static final long RECHECK_MILLIS = 10;
  private static final int OWN_PID = Processes.ownPid();

  /** By process id. It is also the lock for all of this class's state. */
  private static final Map<Integer, Child> REGISTRY = new HashMap<>();

  private static final List<ChildProcesses> ADOPTERS = new ArrayList<>();

  static {
    try {
      // The first use of ProcessBuilder resets SIGCHLD, so that must be over before we handle it.
      Class.forName("java.lang.ProcessImpl");
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    Signal.CHLD.handle(ChildProcesses::reapForAllOwners);
  }

  private final ThreadOwner threads;

  /** Children that this owner leaves alone: those from before its time, and spared daemons. */
  private final Set<Integer> ignored = new HashSet<>();

  public ChildProcesses(ThreadOwner threads) {
    this.threads = threads;
  }

  /** Installs the handler for SIGCHLD now, which takes a while. */
  public static void warmUp() {}

  /** Until {@link #release}, whatever this owner's children leave running becomes its child too. */
  public void adoptOrphans() {
    synchronized (REGISTRY) {
      ignored.addAll(ProcessTree.children(OWN_PID));
      ADOPTERS.add(this);
      Processes.adoptOrphans(true);
    }
  }

  /** Returns the process id. The listener gets the wait status, on another thread. */
  public int spawn(Spawner.Command command, IntConsumer onExit) throws IOException {
    synchronized (REGISTRY) {
      int pid = Spawner.spawn(command);
      REGISTRY.put(pid, new Child(this, onExit));
      return pid;
    }
  }

  /** Waits until all have ended by themselves. */
  public void awaitAll() {
    synchronized (REGISTRY) {
      for (List<Integer> children = pids(); !children.isEmpty(); children = pids()) {
        awaitEnd(children);
      }
    }
  }

  public boolean isEmpty() {
    synchronized (REGISTRY) {
      return pids().isEmpty();
    }
  }

  /** Kills them with their descendants. A process stuck in the kernel is not waited for long. */
  public void killAll() {
    kill(_ -> true);
  }

  /**
   * Gives up, and returns, those in a session of their own or under nohup. The others are killed.
   */
  public List<Integer> killAllButDaemons() {
    synchronized (REGISTRY) {
      kill(pid -> Processes.sessionOf(pid) == Processes.sessionOf(OWN_PID) && !ignoresHangUp(pid));
      reap();
      List<Integer> daemons = pids();
      ignored.addAll(daemons);
      return daemons;
    }
  }

  /** Ranks start with no signal ignored, so this was asked for. SIGHUP is the mask's lowest bit. */
  private static boolean ignoresHangUp(int pid) {
    return new BigInteger(ProcFiles.of(pid).status("SigIgn").orElse("0"), 16).testBit(0);
  }

  /** Stops adopting orphans. */
  public void release() {
    synchronized (REGISTRY) {
      ADOPTERS.remove(this);
      Processes.adoptOrphans(!ADOPTERS.isEmpty());
    }
  }

  private void kill(Predicate<Integer> chosen) {
    long deadline = System.nanoTime() + DEATH_LIMIT.toNanos();
    synchronized (REGISTRY) {
      for (List<Integer> children = pids();
          children.stream().anyMatch(chosen) && System.nanoTime() - deadline < 0;
          children = pids()) {
        for (int child : children) {
          ProcessTree.from(child).stream()
              .filter(chosen)
              .forEach(pid -> Processes.signal(pid, Signal.KILL.number()));
        }
        awaitEnd(children.stream().filter(chosen).toList());
      }
    }
  }

  /** Returns when they have been reaped, or else soon, since SIGCHLD may be slow to come. */
  private void awaitEnd(List<Integer> children) {
    Threads.await(
        REGISTRY,
        () -> children.stream().allMatch(pid -> Processes.groupOf(pid).isEmpty()),
        RECHECK_MILLIS);
    reap();
  }

  private static void reapForAllOwners() {
    synchronized (REGISTRY) {
      Set<ChildProcesses> owners = new HashSet<>(ADOPTERS);
      REGISTRY.values().forEach(child -> owners.add(child.owner));
      owners.forEach(owner -> owner.threads.guard("reaper", owner::reap).run());
      REGISTRY.notifyAll();
    }
  }

  private void reap() {
    for (int pid : spawned()) {
      Processes.reap(pid)
          .ifPresent(status -> Objects.requireNonNull(REGISTRY.remove(pid)).onExit.accept(status));
    }
    // Finding orphans reads a file for each of our threads, and PMI-1 has one for each rank.
    if (Processes.anyChildEnded()) {
      orphans().forEach(Processes::reap);
    }
  }

  private List<Integer> pids() {
    List<Integer> pids = spawned();
    pids.addAll(orphans());
    return pids;
  }

  private List<Integer> spawned() {
    List<Integer> pids = new ArrayList<>();
    REGISTRY.forEach(
        (pid, child) -> {
          if (child.owner.equals(this)) {
            pids.add(pid);
          }
        });
    return pids;
  }

  /** An orphan does not say whose it was, so it is left alone until only one owner can claim it. */
  private List<Integer> orphans() {
    return ADOPTERS.equals(List.of(this))
        ? ProcessTree.children(OWN_PID).stream().filter(this::isOrphan).toList()
        : List.of();
  }

  /** What we spawn starts a process group, whereas the JDK's helpers stay in ours. */
  private boolean isOrphan(int pid) {
    return !REGISTRY.containsKey(pid)
        && !ignored.contains(pid)
        && !Processes.groupOf(pid).equals(Processes.groupOf(OWN_PID));
  }
}
