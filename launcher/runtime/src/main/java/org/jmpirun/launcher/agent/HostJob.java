package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Limit;
import org.jmpirun.launcher.posix.ffi.Spawner;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.wireup.HostWireup;
import org.jmpirun.launcher.wireup.RankId;
import org.jmpirun.launcher.wireup.SpawnedRank;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.providers.fabric.PortCounters;

/** One host's part of a running job. It lives on the agent's loop. */
final class HostJob implements AutoCloseable {
  /** The time that a rank's background processes, such as a {@code tee}, get to finish writing. */
  private static final Duration LINGER = Duration.ofMillis(500);

  private final Order.Start start;
  private final Workplace workplace;
  private final EventLoop loop;
  private final Consumer<Event> events;
  private final RankCommands commands;
  private final HostWireup wireup;
  private final Pump pump;
  private final Ranks ranks;
  private final Optional<PortCounters> countersAtStart;
  private boolean stopping;

  HostJob(Order.Start start, Workplace workplace, EventLoop loop, Consumer<Event> events)
      throws IOException {
    this.start = start;
    this.workplace = workplace;
    this.loop = loop;
    this.events = events;
    commands = new RankCommands(start.plan(), workplace.folders, workplace.environment);
    wireup =
        HostWireup.open(
            start.plan(), start.secret(), workplace.folders.files(), new WireupListener());
    pump = new Pump(start.terminal(), events);
    ranks = new Ranks(loop, events, workplace.keeper, pump, wireup, start.terminal());
    countersAtStart =
        start.countPortBytes() ? Optional.of(PortCounters.read(Sysroot.LIVE)) : Optional.empty();
    Children.OF_THIS_JVM.enter();
  }

  void startRanks() {
    start.limits().forEach(this::setLimit);
    Spawner.withholdOpenFiles();
    List<Integer> pids = new ArrayList<>();
    for (int i = 0; i < start.plan().ranks().size(); i++) {
      RankCommand rank = commands.planned(i);
      pids.add(startRank(rank, start.inputRanks().contains(rank.id().rank())));
    }
    events.accept(new Event.Started(pids));
  }

  void obey(Order order) {
    if (order instanceof Order.Wireup(var message)) {
      wireup.receive(message);
    } else if (order instanceof Order.Input(byte[] bytes)) {
      pump.offerInput(bytes);
    } else if (order instanceof Order.Credit(int amount)) {
      pump.addCredit(amount);
    } else {
      control(order);
    }
  }

  /** Apart from the orders of every job, which need not wait for this switch to be linked. */
  private void control(Order order) {
    switch (order) {
      case Order.Relay(Signal signal) -> ranks.signal(signal, _ -> true);
      case Order.Stop(Signal signal) -> {
        stopping = true;
        ranks.signal(signal, _ -> true);
      }
      case Order.KillWorld(int world) -> ranks.signal(Signal.KILL, rank -> rank.world() == world);
      case Order.DumpStacks _ -> dumpStacks();
      default -> throw new IllegalStateException("unexpected " + order.getClass().getSimpleName());
    }
  }

  /** Runs the action, on the loop, when the last output has been sent. */
  void drain(Runnable action) {
    pump.whenDrained(() -> loop.post(action));
    loop.after(
        LINGER,
        () -> {
          Children.OF_THIS_JVM.killAll();
          pump.expectNoMore();
        });
  }

  Optional<PortCounters> portBytes() {
    return countersAtStart.map(before -> PortCounters.read(Sysroot.LIVE).since(before));
  }

  @Override
  public void close() {
    Children.OF_THIS_JVM.leave();
    pump.close();
    wireup.close();
    if (ranks.anyUnfinalized()) {
      workplace.keeper.removeSegments();
    }
  }

  private void setLimit(Limit limit, long wanted) {
    // RDMA registers its buffers as locked memory, and fails where it can't have enough.
    long bytes = limit.set(limit == Limit.LOCKED_MEMORY ? Limit.UNLIMITED : wanted);
    if (Long.compareUnsigned(bytes, wanted) < 0) {
      events.accept(
          new Event.Notice(
              "the "
                  + limit.description()
                  + " limit is "
                  + (bytes >> 10)
                  + " KiB, less than where jmpirun was started. To change that, raise the hard limit."));
    }
  }

  private int startRank(RankCommand rank, boolean readsInput) {

    try {
      return ranks.start(rank, readsInput);
    } catch (IOException e) {
      throw refusal(rank.executable(), e);
    }
  }

  private static Refusal refusal(String executable, IOException failure) {
    String cause = "cannot run " + executable + ": " + IoFailures.reason(failure) + ". ";
    return switch (failure instanceof SystemError error ? error.errno() : 0) {
      case SystemError.ENOENT ->
          new Refusal(
              ExitCode.NOT_FOUND,
              cause
                  + "Check the path, and a script's #! line for a wrong name or a CRLF line end.");
      case SystemError.EACCES, SystemError.ENOEXEC ->
          new Refusal(
              ExitCode.NOT_RUNNABLE, cause + "It must be executable, and built for this host.");
      default -> Refusal.cannotLaunch(cause + "Check the host's limits (ulimit -a) and its log.");
    };
  }

  private void dumpStacks() {
    Map<RankId, Integer> pids = ranks.pids();
    Threads.start(
        "stacks",
        () ->
            events.accept(
                new Event.Stacks(
                    RankStacks.take(
                        pids, file -> loop.post(() -> workplace.keeper.removeAtEnd(file))))));
  }

  /** Goes through the loop, which keeps a rank's events ahead of its exit. */
  private final class WireupListener implements HostWireup.Listener {
    @Override
    public void send(ToHead message) {
      events.accept(new Event.Wireup(message));
    }

    @Override
    public void connected(RankId rank) {
      loop.post(() -> ranks.connected(rank));
    }

    @Override
    public void finalized(RankId rank) {
      loop.post(() -> ranks.finalized(rank));
    }

    @Override
    public void aborted(RankId rank, int exitCode) {
      loop.post(() -> events.accept(new Event.Aborted(rank, exitCode)));
    }

    @Override
    public boolean start(List<SpawnedRank> spawned) {
      if (stopping) {
        return false;
      }
      try {
        Spawner.withholdOpenFiles();
        spawned.forEach(rank -> startRank(commands.spawned(rank), false));
        return true;
      } catch (Refusal refusal) {
        events.accept(new Event.Notice("MPI_Comm_spawn " + refusal.getMessage()));
        return false;
      }
    }
  }
}
