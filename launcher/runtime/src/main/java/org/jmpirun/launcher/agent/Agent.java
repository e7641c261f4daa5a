package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.Threads;
import org.jmpirun.launcher.link.Channel;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.link.Order;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.HostSurveyor;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.HostWireup;
import org.jmpirun.providers.fabric.PortCounters;
import org.jspecify.annotations.Nullable;

/** Carries out the head's orders on one host, for one job. */
public final class Agent {
  private final EventLoop loop = new EventLoop();
  private final Map<String, String> environment = ThisProcess.environment();
  private final JobFolders folders = JobFolders.choose(environment);
  private final Consumer<Event> events;
  private @Nullable Workplace workplace;
  private @Nullable HostJob job;
  private boolean refused;
  private boolean finished;

  Agent(Consumer<Event> events) {
    this.events = events;
  }

  /** Serves the head at the channel's other end. When it returns, the host is clean. */
  public static void serve(Channel channel) {
    Threads.start("warm-up", Agent::warmUp);
    new LinkedAgent(channel).serve();
  }

  /** Starts an agent in this JVM, and returns what takes its orders. */
  public static Consumer<Order> startHere(Consumer<Event> events) {
    Agent agent = new Agent(events);
    Threads.start("agent", agent::run);
    return agent::post;
  }

  /** Links the native functions that a launch needs, which takes longer than reading options. */
  public static void warmUp() {
    HostWireup.warmUp();
    Objects.requireNonNull(Children.OF_THIS_JVM);
  }

  void post(Order order) {
    loop.post(() -> obey(order));
  }

  void run() {
    try {
      Optional<PortCounters> portBytes;
      try {
        loop.runUntil(() -> finished);
        portBytes = Optional.ofNullable(job).flatMap(HostJob::portBytes);
      } finally {
        cleanUp();
      }
      events.accept(new Event.Finished(portBytes));
    } catch (RuntimeException | Error bug) {
      events.accept(new Event.Lost("its agent failed with " + bug));
    }
  }

  // No pattern switches here, since linking one would slow every launch.
  private void obey(Order order) {
    try {
      if (order instanceof Order.Finish && job != null) {
        job.drain(() -> finished = true);
      } else if (order instanceof Order.Finish || order instanceof Order.Abandon) {
        finished = true;
      } else if (order instanceof Order.Survey(SurveyRequest request)) {
        survey(request);
      } else if (job != null) {
        job.obey(order);
      } else if (workplace != null && !refused) {
        prepare(order, workplace);
      }
    } catch (Refusal refusal) {
      refuse(refusal);
    }
    if (order instanceof Order.Relay(Signal signal) && signal == Signal.STOP) {
      events.accept(new Event.Suspended());
    }
  }

  /**
   * The keeper takes native calls, so it starts after the survey, while those are being linked.
   * Only the GPU probe needs it first, since that writes into the job's folder.
   */
  private void survey(SurveyRequest request) {
    if (request.gpus().isPresent()) {
      openWorkplace();
    }
    HostSurvey survey = HostSurveyor.survey(request, folders.files());
    openWorkplace();
    events.accept(new Event.Surveyed(survey));
  }

  private void openWorkplace() {
    if (workplace == null) {
      workplace = new Workplace(folders, environment);
      folders.create();
    }
  }

  /** A signal that overtook the start has no ranks to reach, and is dropped. */
  private void prepare(Order order, Workplace place) {
    try {
      if (order instanceof Order.NewFile(String path, boolean executable)) {
        place.beginFile(path, executable);
      } else if (order instanceof Order.FileData(byte[] bytes)) {
        place.append(bytes);
      } else if (order instanceof Order.Start start) {
        place.completeFiles(start.plan().writtenFiles());
        job = new HostJob(start, place, loop, events);
        job.startRanks();
      } else if (order instanceof Order.Stop) {
        throw Refusal.cannotLaunch("the job ended before its ranks started.");
      }
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot prepare the job in "
              + folders.files().getParent()
              + ": "
              + IoFailures.reason(e)
              + ". Make room there, or name another folder in TMPDIR.");
    }
  }

  private void refuse(Refusal refusal) {
    refused = true;
    events.accept(new Event.Refused(refusal.exitCode(), refusal.getMessage()));
  }

  private void cleanUp() {
    try (Workplace _ = workplace;
        HostJob _ = job) {
      workplace = null;
      job = null;
    }
  }
}
