package org.jmpirun.launcher.job.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.launcher.loop.Timers;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.stacks.RankStack;

/** Asks the agents where the ranks are and what they do, and collects where ranks died. */
public final class JobInspector {
  /** Longer than an agent gives its JVMs, py-spy and the unwinder. */
  private static final Duration STACKS_LIMIT = Duration.ofSeconds(30);

  private static final Duration SAMPLES_LIMIT = Duration.ofSeconds(5);

  /** Ranks that die within this time of each other are shown together. */
  private static final Duration CRASH_WINDOW = Duration.ofSeconds(2);

  private final JobState state;
  private final Timers timers;
  private final CollectingQuery<RankStack> stacks;
  private final CollectingQuery<RankSample> samples;
  private final List<RankStack> crashes = new ArrayList<>();
  private boolean stacksAreDue;

  JobInspector(JobState state, Agents agents, Timers timers) {
    this.state = state;
    this.timers = timers;
    stacks =
        new CollectingQuery<>(
            new AgentQuery(state, agents, timers), Order.DumpStacks::new, STACKS_LIMIT);
    samples =
        new CollectingQuery<>(
            new AgentQuery(state, agents, timers), Order.Sample::new, SAMPLES_LIMIT);
  }

  /** Hands over the running ranks of the hosts that answer in time. */
  public void takeSamples(Consumer<List<RankSample>> consumer) {
    samples.ask(consumer);
  }

  /** Hands over a stack, or the reason for none, for each rank that runs. */
  public void takeStacks(Consumer<List<RankStack>> consumer) {
    stacks.ask(
        answers -> {
          List<RankStack> all = new ArrayList<>(answers);
          state
              .ranks()
              .runningBut(answers.stream().map(RankStack::rank).toList())
              .forEach(rank -> all.add(RankStack.none(rank, "no answer from the host")));
          consumer.accept(all);
        });
  }

  /** Publishes the stacks once, however many ask while they are being taken. */
  void showStacks(Runnable then) {
    stacksAreDue = true;
    takeStacks(
        taken -> {
          if (stacksAreDue && !taken.isEmpty()) {
            state.publish(time -> new JobEvent.Stacks(time, taken));
          }
          stacksAreDue = false;
          then.run();
        });
  }

  void receive(int host, AgentEvent.Inspection event) {
    switch (event) {
      case AgentEvent.Stacks answer -> stacks.answered(host, answer.request(), answer.stacks());
      case AgentEvent.Sampled answer -> samples.answered(host, answer.request(), answer.samples());
      case AgentEvent.Crashed crashed -> {
        if (crashes.isEmpty()) {
          timers.after(CRASH_WINDOW, this::showCrashes);
        }
        crashes.addAll(crashed.stacks());
      }
    }
  }

  void hostLeft(int host, boolean last) {
    stacks.hostLeft(host);
    samples.hostLeft(host);
    if (last) {
      showCrashes();
    }
  }

  private void showCrashes() {
    if (!crashes.isEmpty()) {
      state.publish(time -> new JobEvent.Crashes(time, List.copyOf(crashes)));
      crashes.clear();
    }
  }
}
