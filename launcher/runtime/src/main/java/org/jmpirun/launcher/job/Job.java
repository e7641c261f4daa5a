package org.jmpirun.launcher.job;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.wireup.Exchange;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;
import org.jmpirun.providers.fabric.PortCounters;

/** A running job as the head sees it: routes what the hosts say, and decides when it is over. */
final class Job implements AutoCloseable {
  private static final Duration STACKS_LIMIT = Duration.ofSeconds(10);

  private final EventLoop loop;
  private final List<AgentHandle> agents;
  private final JobSettings settings;
  private final JobListener listener;
  private final Worlds worlds;
  private final RankLedger ledger;
  private final Exchange exchange;
  private final Starting starting;
  private final Printer printer;
  private final Messenger messenger;
  private final Ending ending;
  private final AgentPoll stackPoll;
  private final List<Event.RankStack> stacks = new ArrayList<>();
  private final StdinForwarder stdin;
  private final JobSignals signals;
  private final Map<String, PortCounters> portBytes = new TreeMap<>();
  private boolean launched;

  /** The agents are in the order of the world's hosts. */
  Job(
      EventLoop loop,
      List<AgentHandle> agents,
      List<HostPlan> plans,
      JobSettings settings,
      JobListener listener)
      throws IOException {
    this.loop = loop;
    this.agents = agents;
    this.settings = settings;
    this.listener = listener;
    RankMap world = plans.getFirst().world();
    worlds = new Worlds(world);
    ledger = new RankLedger(worlds);
    exchange = new Exchange(world, new WireupOutbox());
    starting = new Starting(agents, plans);
    printer = new Printer(agents, settings, worlds, e -> loop.post(() -> cannotPrint(e)));
    messenger = new Messenger(printer::isWithinStderrLine);
    ending = new Ending(loop, agents, printer);
    stackPoll = new AgentPoll(loop, agents);
    stdin = new StdinForwarder();
    signals = new JobSignals(loop, agents, this::interrupted, () -> showStacks(() -> {}));
  }

  JobResult run() {
    for (int i = 0; i < agents.size(); i++) {
      int host = i;
      agents.get(host).listen(event -> heard(host, event));
    }
    starting.begin(settings, stdin);
    settings.timeLimit().ifPresent(limit -> loop.after(limit, () -> timeIsUp(limit)));
    loop.runUntil(ending::isComplete);
    stackPoll.cancel();
    if (settings.printAllExitCodes()) {
      messenger.say(ledger.allExitCodes());
    }
    int exitCode = ending.announce(messenger);
    return new JobResult(exitCode, portBytes, ending.outputLimit());
  }

  @Override
  public void close() {
    signals.close();
    stdin.close();
  }

  // No pattern switches here, since linking one would slow every launch.
  private void heard(int host, Event event) {
    if (event instanceof Event.Output output) {
      printer.print(host, output);
    } else if (event instanceof Event.Wireup(ToHead message)) {
      exchange.receive(host, message);
    } else if (event instanceof Event.OfRanks news) {
      ledger.judge(news).ifPresent(ending::begin);
    } else {
      heardOfHost(host, event);
    }
    if (launched && ledger.allEnded()) {
      ending.finish();
    }
  }

  private void heardOfHost(int host, Event event) {
    AgentHandle agent = agents.get(host);
    if (event instanceof Event.Started) {
      launchAnswered(host, event);
    } else if (event instanceof Event.Notice(String text)) {
      notice(agent, text);
    } else if (event instanceof Event.InputTaken(boolean open)) {
      stdin.taken(agent, open);
    } else if (event instanceof Event.Suspended) {
      signals.suspended(agent);
    } else if (event instanceof Event.Stacks(var found)) {
      stacks.addAll(found);
      stackPoll.answered(agent);
    } else if (event instanceof Event.Finished(var counted)) {
      counted.ifPresent(bytes -> portBytes.put(agent.host, bytes));
      ending.hostIsDone(host);
    } else {
      hostFailed(host, event);
    }
  }

  /** Until all hosts have started their ranks, notices wait, so that alike ones are said once. */
  private void notice(AgentHandle agent, String text) {
    if (launched) {
      messenger.say(agent.host + ": " + text);
    } else {
      starting.notices.add(agent.host, text);
    }
  }

  private void launchAnswered(int host, Event answer) {
    if (!starting.awaits(host) || !starting.answered(host, answer)) {
      return;
    }
    launched = true;
    starting.notices.lines().forEach(messenger::say);
    if (starting.failures.isEmpty()) {
      printer.open(() -> listener.started(starting.pidOfRank));
      stdin.start();
    } else {
      Refusal refusal = starting.failures.refusal();
      ending.begin(Outcome.now(refusal.exitCode(), refusal.getMessage()));
      printer.open(() -> {});
    }
  }

  private void hostFailed(int host, Event event) {
    AgentHandle agent = agents.get(host);
    if (starting.awaits(host) || agent.isGone()) {
      ledger.forgetHost(host);
    }
    if (starting.awaits(host)) {
      launchAnswered(host, event);
    } else if (event instanceof Event.Refused(int exitCode, String reason)) {
      ending.begin(Outcome.now(exitCode, agent.host + ": " + reason));
    } else if (event instanceof Event.Lost(String reason)) {
      ending.begin(
          Outcome.now(
              ExitCode.LAUNCH_FAILED,
              "lost host " + agent.host + ": " + reason + ". Check the host and its network."));
    }
    if (agent.isGone()) {
      stdin.taken(agent, false);
      signals.suspended(agent);
      stackPoll.answered(agent);
      ending.hostIsDone(host);
    }
  }

  private void interrupted(Signal signal) {
    ending.interrupt(
        new Outcome(
            ExitCode.ofSignal(signal.number()),
            "the job was ended by " + Signal.describe(signal.number()) + ".",
            signal,
            Duration.ZERO));
  }

  private void timeIsUp(Duration limit) {
    String seconds = BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
    Outcome outcome =
        Outcome.now(
            ExitCode.TIME_LIMIT,
            "the job reached its time limit of " + seconds + " s. --timeout sets the limit.");
    if (ending.settle(outcome) && !ledger.allEnded()) {
      showStacks(() -> ending.hurry(outcome));
    } else {
      ending.hurry(outcome);
    }
  }

  private void showStacks(Runnable then) {
    stackPoll.call(
        new Order.DumpStacks(),
        STACKS_LIMIT,
        () -> {
          if (!stacks.isEmpty()) {
            messenger.say(StackReport.of(stacks, worlds));
          }
          stacks.clear();
          then.run();
        });
  }

  private void cannotPrint(IOException failure) {
    boolean readerLeft = failure instanceof SystemError e && e.errno() == SystemError.EPIPE;
    ending.begin(
        readerLeft
            ? Outcome.now(ExitCode.ofSignal(Signal.PIPE.number()), "")
            : Outcome.now(
                ExitCode.FAILURE,
                "cannot write the job's output: "
                    + IoFailures.reason(failure)
                    + ". Send it elsewhere."));
  }

  private final class WireupOutbox implements Exchange.Outbox {
    @Override
    public void send(BitSet hosts, ToHost message) {
      AgentHandle.sendAll(hosts.stream().mapToObj(agents::get).toList(), new Order.Wireup(message));
    }

    @Override
    public void log(String text) {
      messenger.print(text);
    }

    @Override
    public void worldAdded(int world, RankMap map) {
      worlds.add(world, map);
      ledger.addWorld(world);
    }

    @Override
    public void worldFailed(int world) {
      ledger.forgetWorld(world);
      AgentHandle.sendAll(agents, new Order.KillWorld(world));
    }
  }
}
