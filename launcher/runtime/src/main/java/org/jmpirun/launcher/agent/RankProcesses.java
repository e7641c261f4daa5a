package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jmpirun.base.Ranges;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.MemoryPolicy;
import org.jmpirun.launcher.posix.ChildProcesses;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.NumaPolicy;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.Spawner;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jspecify.annotations.Nullable;

/** The processes of this host's ranks: starts them with their pipes, and signals them. */
final class RankProcesses {
  private static final int SNIFFED_BYTES = 80;

  private final ChildProcesses children;
  private final Keeper keeper;
  private final OutputPump outputPump;
  private final InputPump inputPump;
  private final Order.Start start;
  private final Map<RankId, Integer> pids = new LinkedHashMap<>();
  private final Map<List<String>, Boolean> needsTerminal = new HashMap<>();

  RankProcesses(
      ChildProcesses children,
      Keeper keeper,
      OutputPump outputPump,
      InputPump inputPump,
      Order.Start start) {
    this.children = children;
    this.keeper = keeper;
    this.outputPump = outputPump;
    this.inputPump = inputPump;
    this.start = start;
  }

  /** Returns the rank's process id. The listener gets its wait status, on another thread. */
  int start(RankCommand rank, boolean readsInput, IntConsumer onExit) throws IOException {
    try (Descriptor in = readsInput ? input() : Descriptor.nullDevice();
        Descriptor out = output(rank, AgentEvent.Stream.STDOUT, stdoutFor(rank));
        Descriptor err =
            start.plan().process().mergeStreams()
                ? out.duplicate()
                : output(rank, AgentEvent.Stream.STDERR, Descriptor.pipe());
        NumaPolicy _ = memoryPolicy(rank)) {
      int pid = spawn(rank, List.of(in, out, err), onExit);
      pids.put(rank.id(), pid);
      keeper.started(pid);
      return pid;
    }
  }

  Map<RankId, Integer> pids() {
    return new LinkedHashMap<>(pids);
  }

  /** Returns the process id that it had. */
  int ended(RankId rank) {
    int pid = Objects.requireNonNull(pids.remove(rank));
    keeper.ended(pid);
    return pid;
  }

  /** Reaches the descendants in other groups too, such as a program under {@code timeout}. */
  void signal(Signal signal, Predicate<RankId> chosen) {
    Set<Integer> groups = new LinkedHashSet<>();
    pids.forEach(
        (rank, pid) -> {
          if (chosen.test(rank)) {
            groups.add(pid);
            ProcessTree.from(pid)
                .forEach(member -> Processes.groupOf(member).ifPresent(groups::add));
          }
        });
    groups.forEach(group -> Processes.signalGroup(group, signal.number()));
  }

  private Descriptor.Pipe stdoutFor(RankCommand rank) throws IOException {
    // Only the ranks of MPICH and Intel MPI are offered no PMIx.
    boolean mpiFlushes = start.plan().wireup().pmixLibraries().isEmpty();
    boolean terminal =
        start.terminal()
            || needsTerminal.computeIfAbsent(
                rank.arguments(), _ -> OutputBuffering.mayHoldLinesBack(rank, mpiFlushes));
    try {
      return terminal ? Descriptor.pseudoTerminal() : Descriptor.pipe();
    } catch (SystemError noneLeftOrNoDevPts) {
      return Descriptor.pipe();
    }
  }

  private @Nullable NumaPolicy memoryPolicy(RankCommand rank) throws IOException {
    MemoryPolicy policy = start.plan().process().memory().orElse(null);
    if (policy == null) {
      return null;
    }
    List<Integer> nodes = policy.nodesFor(rank.cpus());
    try {
      return NumaPolicy.set(policy.mode(), nodes);
    } catch (SystemError e) {
      throw Refusal.cannotLaunch(
          "--membind cannot use the NUMA nodes "
              + Ranges.format(nodes)
              + ": "
              + e.getMessage()
              + ". numactl --show lists those allowed.");
    }
  }

  private Descriptor input() throws IOException {
    if (start.sharedInput().isPresent()) {
      return start.sharedInput().get().duplicate();
    }
    Descriptor.Pipe pipe = Descriptor.pipe();
    inputPump.add(pipe.writeEnd());
    return pipe.readEnd();
  }

  private Descriptor output(RankCommand rank, AgentEvent.Stream stream, Descriptor.Pipe pipe) {
    outputPump.add(new OutputPipe(rank.id(), stream, pipe.readEnd()));
    return pipe.writeEnd();
  }

  private int spawn(RankCommand rank, List<Descriptor> streams, IntConsumer onExit)
      throws IOException {
    try {
      return children.spawn(command(rank, rank.executable(), rank.arguments(), streams), onExit);
    } catch (SystemError e) {
      if (e.errno() != SystemError.ENOEXEC || isBinary(rank)) {
        throw e;
      }
      // A script without a #! line, which shells and other launchers hand to sh.
      List<String> words = new ArrayList<>(rank.arguments());
      words.set(0, rank.executable());
      words.addFirst("sh");
      return children.spawn(command(rank, "/bin/sh", words, streams), onExit);
    }
  }

  private static boolean isBinary(RankCommand rank) throws IOException {
    Path file = RawPaths.of(rank.workingFolder()).resolve(RawPaths.of(rank.executable()));
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1).indexOf('\0') >= 0;
    }
  }

  private static Spawner.Command command(
      RankCommand rank, String executable, List<String> words, List<Descriptor> streams) {
    // Open MPI's write to a dead peer's socket would kill a rank that is meant to outlive that
    // peer.
    boolean survivor = "true".equals(rank.environment().get("OMPI_MCA_mpi_ft_enable"));
    return new Spawner.Command(
        executable,
        words,
        rank.environment(),
        rank.workingFolder(),
        rank.cpus(),
        streams,
        survivor);
  }
}
