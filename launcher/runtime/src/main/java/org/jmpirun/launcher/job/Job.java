package org.jmpirun.launcher.job;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Secrets;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.console.NoticePrinter;
import org.jmpirun.launcher.job.console.OutputPrinter;
import org.jmpirun.launcher.job.console.StdinForwarder;
import org.jmpirun.launcher.job.console.StdinHistory;
import org.jmpirun.launcher.job.model.Agents;
import org.jmpirun.launcher.job.model.EndCause;
import org.jmpirun.launcher.job.model.JobController;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.job.model.JobIo;
import org.jmpirun.launcher.job.model.JobState;
import org.jmpirun.launcher.job.model.RankStates;
import org.jmpirun.launcher.job.model.SendWindow;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.model.RankSet;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.posix.ffi.Limit;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;

/**
 * One attempt at a job. It connects a {@link JobController} to the real world: the agents, the
 * console, the files to send and the deadline. It owns the threads that serve those.
 */
final class Job implements Agents, JobIo, ThreadOwner, AutoCloseable {
  private final EventLoop loop;
  private final List<AgentHandle> agents;
  private final JobConsole console;
  private final Consumer<JobEvent> listener;
  private final JobState state;
  private final JobController controller;
  private final SendWindow fileWindow;
  private final FileSender files;
  private final NoticePrinter notices;
  private final OutputPrinter printer;
  private final StdinForwarder stdin;
  private boolean closed;

  /** The agents are in the order of the world's hosts. */
  Job(
      EventLoop loop,
      List<AgentHandle> agents,
      List<HostPlan> plans,
      JobSettings settings,
      JobConsole console,
      Consumer<JobEvent> listener,
      JobHistory history)
      throws IOException {
    this.loop = loop;
    this.agents = agents;
    this.console = console;
    this.listener = listener;
    RankStates ranks = new RankStates(plans.getFirst().world());
    state =
        new JobState(
            history.id(), history.restarts(), settings.maxRestarts(), ranks, loop, this::publish);
    List<Order.Start> starts = startOrders(plans, settings, history.stdin());
    controller = new JobController(state, starts, settings.onFailure(), this, loop, this);
    fileWindow = new SendWindow(this);
    files = new FileSender(fileWindow);
    BitSet readers = new BitSet();
    for (Order.Start start : starts) {
      addFiles(start.plan());
      readers.set(
          start.plan().host(), !start.inputRanks().isEmpty() && start.sharedInput().isEmpty());
    }
    notices = new NoticePrinter(console.stderr(), ranks, settings.printAllExitCodes(), this);
    printer =
        new OutputPrinter(
            this,
            console,
            settings.format(),
            settings.files(),
            history.outputFiles(),
            ranks.locations(),
            this::fail);
    stdin = new StdinForwarder(this, readers, history.stdin());
    settings.hangTimeout().ifPresent(controller::endIfHung);
  }

  /** Nothing is sent to any host before the delay has passed. */
  JobResult run(Optional<Deadline> deadline, Duration delay, boolean hostsLackFiles) {
    for (int i = 0; i < agents.size(); i++) {
      int host = i;
      agents.get(host).listen(event -> controller.receive(host, event));
      agents.get(host).printTo(printer::printIfPlain);
    }
    deadline.ifPresent(end -> loop.after(end.remaining(), () -> controller.timeIsUp(end.limit())));
    Runnable begin =
        hostsLackFiles && !files.isEmpty()
            ? () -> startThread("files", this::sendFiles)
            : controller::filesSent;
    // Through the queue, so that a signal that came between two attempts is heard first.
    loop.after(delay, () -> loop.post(begin));
    if (state.restarts() > 0) {
      printer.inTurn(printer::endLines);
    }
    printer.start(this);
    loop.runUntil(controller::isComplete);
    return new JobResult(
        state.exitCode(),
        state.causeMessage(),
        state.portBytes(),
        state.profiles(),
        controller.outputLimit());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      fileWindow.dropAll();
      stdin.close();
      printer.close();
    }
  }

  @Override
  public void threadDied(String name, Throwable cause) {
    loop.post(() -> controller.threadDied(name, cause));
  }

  JobController controller() {
    return controller;
  }

  @Override
  public int count() {
    return agents.size();
  }

  @Override
  public boolean anySilent() {
    return agents.stream().anyMatch(AgentHandle::isSilent);
  }

  @Override
  public void send(BitSet hosts, Order order) {
    AgentHandle.sendAll(hosts.stream().mapToObj(agents::get).toList(), order);
  }

  @Override
  public void allowOutput() {
    printer.allowOutput();
  }

  @Override
  public void print(int host, AgentEvent.Output output) {
    printer.print(host, output);
  }

  @Override
  public void inputTaken(int host, boolean open) {
    stdin.taken(host, open);
  }

  @Override
  public void inputRead(long bytes) {
    stdin.read(bytes);
  }

  @Override
  public void fileWritten(int host, int cost) {
    fileWindow.acknowledged(host, cost);
  }

  @Override
  public void stopFeeding(int host) {
    fileWindow.drop(host);
    stdin.taken(host, false);
  }

  @Override
  public void flushOutput(Runnable then) {
    printer.flush(() -> loop.post(then));
  }

  /** The caller's listener has had the last event by then too. */
  @Override
  public void flushMessages(Runnable then) {
    notices.close(() -> printer.inTurn(() -> loop.post(then)));
  }

  @Override
  public void suspendHead() {
    console.signals().suspend();
  }

  private void publish(JobEvent event) {
    notices.show(event);
    printer.inTurn(guard("listener", () -> listener.accept(event)));
    if (event instanceof JobEvent.Started) {
      console.stdin().ifPresent(input -> stdin.start(input, this));
    }
  }

  private void fail(EndCause cause) {
    loop.post(() -> controller.fail(cause));
  }

  /** Each host has its own folder, so only relative paths let one message serve them all. */
  private void addFiles(HostPlan plan) {
    Path folder = Path.of(agents.get(plan.host()).survey().orElseThrow().jobFolder());
    plan.sentFiles()
        .forEach(
            (target, source) ->
                files.add(plan.host(), Path.of(source), folder.relativize(Path.of(target))));
  }

  private void sendFiles() {
    try {
      files.sendAll();
      loop.post(controller::filesSent);
    } catch (Refusal refusal) {
      fail(EndCause.of(refusal));
    }
  }

  private List<Order.Start> startOrders(
      List<HostPlan> plans, JobSettings settings, StdinHistory kept) {
    String secret = Secrets.create();
    Map<Limit, Long> limits = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      limits.put(limit, limit.get());
    }
    RankSet input = console.stdin().isPresent() ? settings.stdin() : RankSet.NONE;
    boolean terminal = settings.files().stdout().isEmpty() && console.terminal();
    Order.Start[] starts = new Order.Start[plans.size()];
    for (HostPlan plan : plans) {
      List<Integer> readers =
          plan.ranks().stream().map(RankPlan::rank).filter(input::includes).toList();
      boolean shares = input.isSingle() && agents.get(plan.host()).isLocal() && !kept.keepsInput();
      starts[plan.host()] =
          new Order.Start(
              state.id(),
              state.restarts(),
              plan,
              secret,
              limits,
              readers,
              // A rank has a process group of its own, so reading a terminal would stop it.
              console.stdin().filter(stdin -> shares && !stdin.isTerminal()),
              terminal,
              settings.countPortBytes(),
              settings.recording());
    }
    return List.of(starts);
  }
}
