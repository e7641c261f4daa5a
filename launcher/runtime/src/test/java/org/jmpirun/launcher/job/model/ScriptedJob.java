package org.jmpirun.launcher.job.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jmpirun.launcher.loop.ManualTimers;
import org.jmpirun.launcher.model.JobId;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Plans;

/**
 * A job of ranks 0 on host a and 1 and 2 on host b, whose agents, console and clock a test plays.
 */
final class ScriptedJob implements Agents, JobIo {
  static final int A = 0;
  static final int B = 1;

  final ManualTimers timers = new ManualTimers();
  final List<JobEvent> events = new ArrayList<>();
  final JobState state;
  final JobController controller;
  boolean silent;
  boolean consoleIsBlocked;
  boolean outputIsAllowed;
  int suspensions;

  private final List<List<Order>> orders = List.of(new ArrayList<>(), new ArrayList<>());
  private final List<Runnable> blocked = new ArrayList<>();

  ScriptedJob(FailurePolicy policy) {
    this(policy, false);
  }

  ScriptedJob(FailurePolicy policy, boolean mayRestart) {
    RankMap world = RankMap.of(List.of("a", "b"), new int[] {A, B, B});
    state =
        new JobState(
            JobId.create(), 0, mayRestart ? 1 : 0, new RankStates(world), timers, events::add);
    List<Order.Start> starts = List.of(Plans.start(world, A), Plans.start(world, B));
    controller = new JobController(state, starts, policy, this, timers, this);
  }

  static ScriptedJob running(FailurePolicy policy) {
    ScriptedJob job = new ScriptedJob(policy);
    job.controller.filesSent();
    job.says(A, new AgentEvent.Started(List.of(100)));
    job.says(B, new AgentEvent.Started(List.of(101, 102)));
    job.orders.forEach(List::clear);
    job.events.clear();
    return job;
  }

  void says(int host, AgentEvent event) {
    controller.receive(host, event);
  }

  void exits(int rank, int code) {
    says(
        rank == 0 ? A : B,
        new AgentEvent.Exited(new RankId(0, rank), code, 0, AgentEvent.Progress.BEFORE_INIT));
  }

  void finishes(int... hosts) {
    for (int host : hosts) {
      says(host, new AgentEvent.Finished(Optional.empty(), 0, List.of()));
    }
  }

  /** The orders that the host has had since the last call. */
  List<Order> ordersTo(int host) {
    List<Order> taken = List.copyOf(orders.get(host));
    orders.get(host).clear();
    return taken;
  }

  void unblockConsole() {
    consoleIsBlocked = false;
    blocked.forEach(Runnable::run);
  }

  @Override
  public boolean anySilent() {
    return silent;
  }

  @Override
  public int count() {
    return orders.size();
  }

  @Override
  public void send(BitSet hosts, Order order) {
    hosts.stream().forEach(host -> orders.get(host).add(order));
  }

  @Override
  public void allowOutput() {
    outputIsAllowed = true;
  }

  @Override
  public void print(int host, AgentEvent.Output output) {}

  @Override
  public void inputTaken(int host, boolean open) {}

  @Override
  public void inputRead(long bytes) {}

  @Override
  public void fileWritten(int host, int cost) {}

  @Override
  public void stopFeeding(int host) {}

  @Override
  public void flushOutput(Runnable then) {
    if (consoleIsBlocked) {
      blocked.add(then);
    } else {
      then.run();
    }
  }

  @Override
  public void flushMessages(Runnable then) {
    flushOutput(then);
  }

  @Override
  public void suspendHead() {
    suspensions++;
  }
}
