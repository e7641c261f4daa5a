package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jmpirun.launcher.link.Event;
import org.jmpirun.launcher.link.Event.Progress;
import org.jmpirun.launcher.link.EventLoop;
import org.jmpirun.launcher.posix.ProcessTree;
import org.jmpirun.launcher.posix.Signal;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.posix.ffi.Spawner;
import org.jmpirun.launcher.posix.ffi.SystemError;
import org.jmpirun.launcher.wireup.HostWireup;
import org.jmpirun.launcher.wireup.RankId;

/** The living ranks of this host: starts them, signals them, and reports how they end. */
final class Ranks {
  private static final int SIGNAL_BITS = 0x7F;
  private static final int CODE_BITS = 0xFF;
  private static final int SNIFFED_BYTES = 80;

  private final EventLoop loop;
  private final Consumer<Event> events;
  private final Keeper keeper;
  private final Pump pump;
  private final HostWireup wireup;
  private final boolean terminal;
  private final Map<RankId, Integer> pids = new LinkedHashMap<>();
  private final Map<RankId, Progress> progress = new HashMap<>();
  private final Set<Integer> joinedWorlds = new HashSet<>();

  Ranks(
      EventLoop loop,
      Consumer<Event> events,
      Keeper keeper,
      Pump pump,
      HostWireup wireup,
      boolean terminal) {
    this.wireup = wireup;
    this.loop = loop;
    this.events = events;
    this.keeper = keeper;
    this.pump = pump;
    this.terminal = terminal;
  }

  /** Returns the rank's process id. */
  int start(RankCommand rank, boolean readsInput) throws IOException {
    wireup.wire(rank.id(), rank.environment());
    // On a terminal, C's stdio must flush each line, as it would without a launcher.
    try (Descriptor in = readsInput ? input() : Descriptor.nullDevice();
        Descriptor out =
            output(
                rank,
                Event.Stream.STDOUT,
                terminal ? Descriptor.pseudoTerminal() : Descriptor.pipe());
        Descriptor err = output(rank, Event.Stream.STDERR, Descriptor.pipe())) {
      int pid = spawn(rank, List.of(in, out, err));
      pids.put(rank.id(), pid);
      keeper.started(pid);
      return pid;
    }
  }

  Map<RankId, Integer> pids() {
    return new LinkedHashMap<>(pids);
  }

  void connected(RankId rank) {
    progress.put(rank, Progress.IN_MPI);
    if (joinedWorlds.add(rank.world())) {
      events.accept(new Event.Joined(rank.world()));
    }
  }

  void finalized(RankId rank) {
    progress.put(rank, Progress.FINALIZED);
  }

  boolean anyUnfinalized() {
    return progress.containsValue(Progress.IN_MPI);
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

  private Descriptor input() throws IOException {
    Descriptor.Pipe pipe = Descriptor.pipe();
    pump.addInput(pipe.writeEnd());
    return pipe.readEnd();
  }

  private Descriptor output(RankCommand rank, Event.Stream stream, Descriptor.Pipe pipe) {
    pump.addOutput(new OutputPipe(rank.id(), stream, pipe.readEnd()));
    return pipe.writeEnd();
  }

  private int spawn(RankCommand rank, List<Descriptor> streams) throws IOException {
    IntConsumer listener = status -> loop.post(() -> reaped(rank.id(), status));
    try {
      return Children.OF_THIS_JVM.spawn(
          command(rank, rank.executable(), rank.arguments(), streams), listener);
    } catch (SystemError e) {
      if (e.errno() != SystemError.ENOEXEC || isBinary(rank)) {
        throw e;
      }
      // A script without a #! line, which shells and other launchers hand to sh.
      List<String> words = new ArrayList<>(rank.arguments());
      words.set(0, rank.executable());
      words.addFirst("sh");
      return Children.OF_THIS_JVM.spawn(command(rank, "/bin/sh", words, streams), listener);
    }
  }

  private static boolean isBinary(RankCommand rank) throws IOException {
    Path file = Path.of(rank.workingFolder()).resolve(rank.executable());
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1).indexOf('\0') >= 0;
    }
  }

  private static Spawner.Command command(
      RankCommand rank, String executable, List<String> words, List<Descriptor> streams) {
    return new Spawner.Command(
        executable, words, rank.environment(), rank.workingFolder(), rank.cpus(), streams);
  }

  /** What the rank last told the wire-up is posted to the loop ahead of its exit. */
  private void reaped(RankId rank, int status) {
    wireup.awaitLastWords(rank);
    loop.post(() -> exited(rank, status));
  }

  private void exited(RankId rank, int status) {
    keeper.ended(Objects.requireNonNull(pids.remove(rank)));
    Progress reached = progress.getOrDefault(rank, Progress.BEFORE_INIT);
    events.accept(new Event.Exited(rank, (status >> 8) & CODE_BITS, status & SIGNAL_BITS, reached));
  }
}
