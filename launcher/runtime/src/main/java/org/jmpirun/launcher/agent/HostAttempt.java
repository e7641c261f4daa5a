package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.posix.ChildProcesses;
import org.jmpirun.launcher.posix.CpuUse;
import org.jmpirun.launcher.posix.OpenFiles;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Limit;
import org.jmpirun.launcher.posix.ffi.Spawner;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.RankSample;
import org.jmpirun.launcher.recorder.HostRecorder;
import org.jmpirun.launcher.recorder.RankActivity;
import org.jmpirun.launcher.recorder.Recording;
import org.jmpirun.launcher.stacks.CrashLibrary;
import org.jmpirun.launcher.stacks.CrashSnapshots;
import org.jmpirun.launcher.stacks.RankStack;
import org.jmpirun.launcher.stacks.RankStacks;
import org.jmpirun.launcher.wireup.HostWireup;
import org.jmpirun.launcher.wireup.PmixLibrary;
import org.jmpirun.launcher.wireup.SpawnedRank;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;
import org.jmpirun.providers.fabric.PortCounters;

/** One run of this host's ranks, with their pipes and wire-up. It lives on the agent's loop. */
final class HostAttempt implements Agent.AttemptResources {
  private final Order.Start start;
  private final RankCommands commands;
  private final Optional<HostRecorder> recorder;
  private final Optional<RankProfiler> profiler;
  private final Path jobFolder;
  private final Keeper keeper;
  private final EventLoop loop;
  private final ThreadOwner threads;
  private final Consumer<AgentEvent> head;
  private final HostWireup wireup;
  private final OutputPump output;
  private final InputPump input;
  private final ChildProcesses children;
  private final RankProcesses ranks;
  private final RankProgress progress;
  private final CrashLibrary crashLibrary = new CrashLibrary();
  private final CrashSnapshots crashes;
  private final Optional<PortCounters> countersAtStart;
  private boolean spawnsRefused;
  private volatile boolean closed;

  HostAttempt(
      Order.Start start,
      RankCommands commands,
      Path jobFolder,
      Optional<HostRecorder> recorder,
      PmixLibrary pmix,
      Keeper keeper,
      EventLoop loop,
      ThreadOwner threads,
      Consumer<AgentEvent> link,
      DirectOutput direct)
      throws IOException {
    this.start = start;
    this.commands = commands;
    this.recorder = recorder;
    this.jobFolder = jobFolder;
    this.keeper = keeper;
    this.loop = loop;
    this.threads = threads;
    // The head would take a late event for one of the next attempt.
    head =
        event -> {
          if (!closed) {
            link.accept(event);
          }
        };
    progress = new RankProgress(head);
    crashes =
        new CrashSnapshots(jobFolder, dead -> head.accept(new AgentEvent.Crashed(dead)), threads);
    wireup =
        HostWireup.open(
            start.plan(), start.secret(), jobFolder, pmix, new WireupListener(), threads);
    output = new OutputPump(start.terminal(), head, direct, threads);
    input = new InputPump(head, threads);
    children = new ChildProcesses(threads);
    ranks = new RankProcesses(children, keeper, output, input, start);
    profiler =
        start.recording() == Recording.PROFILE
            ? Optional.of(RankProfiler.start(recorder.orElseThrow(), ranks, loop, head))
            : Optional.empty();
    countersAtStart =
        start.countPortBytes() ? Optional.of(PortCounters.read(Sysroot.LIVE)) : Optional.empty();
    children.adoptOrphans();
  }

  @Override
  public List<Integer> startRanks() {
    start.limits().forEach(this::setLimit);
    Spawner.withholdOpenFiles();
    List<Integer> pids = new ArrayList<>();
    for (int i = 0; i < start.plan().ranks().size(); i++) {
      RankCommand rank = commands.planned(i);
      pids.add(startRank(rank, start.inputRanks().contains(rank.id().rank())));
    }
    new CpuWatch(() -> List.copyOf(ranks.pids().values()), CpuUse::ofRanks, loop, head).start();
    return pids;
  }

  @Override
  public void signal(Signal signal, Predicate<RankId> chosen) {
    ranks.signal(signal, chosen);
  }

  @Override
  public void refuseSpawns() {
    spawnsRefused = true;
  }

  @Override
  public void receiveWireup(ToHost message) {
    wireup.receive(message);
  }

  @Override
  public void offerInput(Order.Input piece) {
    input.offer(piece);
  }

  @Override
  public void addCredit(int amount) {
    output.addCredit(amount);
  }

  @Override
  public void dumpStacks(Consumer<List<RankStack>> consumer) {
    Consumer<Path> leftovers = file -> loop.post(() -> keeper.removeAtEnd(file));
    new RankStacks(jobFolder, leftovers, threads).take(ranks.pids(), consumer);
  }

  @Override
  public boolean runsJvm(RankId rank) {
    return RankStacks.hasJvm(Objects.requireNonNull(ranks.pids().get(rank)));
  }

  @Override
  public List<RankSample> sample() {
    List<RankSample> samples = new ArrayList<>();
    ranks
        .pids()
        .forEach(
            (rank, pid) -> {
              Optional<RankActivity> activity = recorder.flatMap(it -> it.activity(rank));
              samples.add(RankSampler.sample(rank, pid, progress.hasJoined(rank), activity));
            });
    return samples;
  }

  @Override
  public void whenDrained(Runnable action) {
    output.whenDrained(() -> crashes.whenReported(() -> loop.post(action)));
  }

  @Override
  public boolean hasLeftovers() {
    return !children.isEmpty();
  }

  @Override
  public List<String> killLeftovers(boolean spareDaemons) {
    Set<String> names = new TreeSet<>();
    if (spareDaemons) {
      for (int pid : children.killAllButDaemons()) {
        Sysroot.LIVE.read("proc/" + pid + "/comm").ifPresent(names::add);
      }
    } else {
      children.killAll();
    }
    output.expectNoMore();
    return List.copyOf(names);
  }

  @Override
  public boolean isDelayedByReader() {
    return output.isDelayedByReader();
  }

  @Override
  public long inputRead() {
    return input.bytesRead();
  }

  @Override
  public Optional<PortCounters> portBytes() {
    return countersAtStart.map(before -> PortCounters.read(Sysroot.LIVE).since(before));
  }

  @Override
  public void close() {
    children.killAll();
    children.release();
    output.close();
    input.close();
    wireup.close();
    closed = true;
    if (progress.anyUnfinalized()) {
      keeper.removeSegments();
    }
  }

  private void setLimit(Limit limit, long wanted) {
    // RDMA registers its buffers as locked memory, and fails where it can't have enough.
    long bytes = limit.set(limit == Limit.LOCKED_MEMORY ? Limit.UNLIMITED : wanted);
    if (Long.compareUnsigned(bytes, wanted) < 0) {
      head.accept(
          new AgentEvent.Notice(
              "the "
                  + limit.description()
                  + " limit is "
                  + (bytes >> 10)
                  + " KiB, less than where jmpirun was started. To change that, raise the hard limit."));
    }
  }

  private int startRank(RankCommand rank, boolean readsInput) {
    recorder.ifPresent(it -> it.preloadInto(rank.id(), rank.environment()));
    wireup.wire(rank.id(), rank.environment());
    crashLibrary.preloadIfSuitable(rank.executable(), rank.workingFolder(), rank.environment());
    try {
      return ranks.start(rank, readsInput, status -> loop.post(() -> reaped(rank.id(), status)));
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

  /** What the rank last told the wire-up is posted to the loop ahead of its exit. */
  private void reaped(RankId rank, int status) {
    wireup.awaitPendingMessages(rank);
    loop.post(
        () -> {
          profiler.ifPresent(it -> it.rankEnded(rank));
          int pid = ranks.ended(rank);
          crashes.killed(rank, pid, progress.exited(rank, status).signal());
        });
  }

  /** Goes through the loop, which keeps a rank's events ahead of its exit. */
  private final class WireupListener implements HostWireup.Listener {
    @Override
    public void send(ToHead message) {
      head.accept(new AgentEvent.Wireup(message));
    }

    @Override
    public void connected(RankId rank) {
      loop.post(() -> progress.connected(rank));
    }

    @Override
    public void finalized(RankId rank) {
      loop.post(() -> progress.finalized(rank));
    }

    @Override
    public void aborted(RankId rank, int exitCode) {
      loop.post(() -> head.accept(new AgentEvent.Aborted(rank, exitCode)));
    }

    @Override
    public boolean start(List<SpawnedRank> spawned) {
      if (spawnsRefused) {
        return false;
      }
      try {
        OpenFiles.require(
            HostJob.FILES_PER_RANK * spawned.size(), Plural.of(spawned.size(), "spawned rank"));
        Spawner.withholdOpenFiles();
        spawned.forEach(rank -> startRank(commands.spawned(rank), false));
        return true;
      } catch (Refusal refusal) {
        head.accept(new AgentEvent.Notice("MPI_Comm_spawn failed: " + refusal.getMessage()));
        return false;
      }
    }
  }
}
