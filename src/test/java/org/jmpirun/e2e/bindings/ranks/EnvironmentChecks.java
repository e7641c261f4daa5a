package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.Expect.throwsA;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;
import static org.jmpirun.e2e.bindings.ranks.World.returningErrors;

import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import mpi.Count;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

final class EnvironmentChecks {
  private EnvironmentChecks() {}

  static void theLibraryDescribesItself() throws Exception {
    holds(MPI.isInitialized() && !MPI.isFinalized());
    holds(MPI.VERSION >= 3);
    equal(
        ints(MPI.getVersion().getVersion(), MPI.getVersion().getSubVersion()),
        ints(MPI.VERSION, MPI.SUBVERSION));
    holds(MPI.getLibVersion().contains("MPI"));
    holds(
        Files.readString(Path.of("/proc/sys/kernel/hostname"))
            .startsWith(MPI.getProcessorName().split("\\.")[0]));
    holds(!MPI.getProcessorName().isEmpty());
  }

  static void theClockAdvances() throws Exception {
    double before = MPI.wtime();
    new MPI().pControl(1, null);
    Thread.sleep(20);
    holds(MPI.wtime() - before >= 0.015);
    holds(MPI.wtick() > 0 && MPI.wtick() < 0.01);
  }

  static void threadsCommunicateAtOnce() throws Exception {
    equal(MPI.queryThread(), MPI.THREAD_MULTIPLE);
    holds(MPI.isThreadMain());
    List<FutureTask<int[]>> exchanges = new ArrayList<>();
    for (int thread = 0; thread < 4; thread++) {
      int tag = thread;
      exchanges.add(
          new FutureTask<>(
              () -> {
                holds(!MPI.isThreadMain());
                int[] data = IntStream.range(0, 3000).map(i -> i + tag).toArray();
                int[] received = new int[data.length];
                WORLD.sendRecv(
                    data,
                    data.length,
                    MPI.INT,
                    next(),
                    tag,
                    received,
                    data.length,
                    MPI.INT,
                    previous(),
                    tag);
                return received;
              }));
      (thread == 0 ? Thread.ofVirtual() : Thread.ofPlatform()).start(exchanges.getLast());
    }
    for (int thread = 0; thread < 4; thread++) {
      equal(exchanges.get(thread).get(), IntStream.range(thread, 3000 + thread).toArray());
    }
  }

  static void infoHoldsPairs() throws Exception {
    Info info = new Info();
    info.set("colour", "grün");
    info.set("shape", "round");
    try (Info copy = info.dup();
        Info clone = info.clone()) {
      info.delete("shape");
      equal(List.of(info.size(), info.getKey(0), info.get("colour")), List.of(1, "colour", "grün"));
      equal(info.get("shape"), null);
      equal(List.of(copy.get("shape"), clone.get("shape")), List.of("round", "round"));
    }
    failsWith(MPI.ERR_INFO_KEY, () -> info.set("k".repeat(MPI.MAX_INFO_KEY), "v"));
    failsWith(MPI.ERR_INFO_VALUE, () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL)));
    failsWith(MPI.ERR_INFO_NOKEY, () -> info.delete("shape"));
    failsWith(MPI.ERR_ARG, () -> info.getKey(1));
    failsWith(MPI.ERR_ARG, () -> info.set("a\0b", "v"));
    info.free();
    holds(info.isNull() && MPI.INFO_NULL.isNull());
  }

  static void theEnvironmentHasTheStandardKeys() throws Exception {
    Info start = MPI.INFO_ENV;
    equal(start.get("no such key"), null);
    holds(start.get("command").endsWith("java") && start.get("argv").startsWith("-"));
    holds(!start.get("host").isEmpty() && !start.get("arch").isEmpty());
    equal(List.of(start.get("maxprocs"), start.get("soft")), List.of("3", "3"));
    holds(Files.isSameFile(Path.of(start.get("wdir")), Path.of(".")));
    equal(start.get("thread_level"), "MPI_THREAD_MULTIPLE");
  }

  static void theLibrarysErrorsAreThrownOnRequest() throws Exception {
    equal(WORLD.getErrhandler(), MPI.ERRORS_ARE_FATAL);
    try (Intracomm comm = returningErrors()) {
      equal(comm.getErrhandler(), MPI.ERRORS_RETURN);
      equal(comm.getErrhandler().hashCode(), MPI.ERRORS_RETURN.hashCode());
      failsWith(MPI.ERR_RANK, () -> comm.send(ints(1), 1, MPI.INT, 99, 0));
      throwsA(MPIException.class, "nvalid tag", () -> comm.send(ints(1), 1, MPI.INT, 0, -7));
      comm.callErrhandler(MPI.ERR_OTHER);
      equal(comm.getSize(), Suite.RANKS);
    }
  }

  static void errorClassesAreDistinct() throws Exception {
    Set<Integer> classes = new HashSet<>(Set.of(MPI.SUCCESS));
    for (Field field : MPI.class.getFields()) {
      holds(!field.getName().startsWith("ERR_") || classes.add(field.getInt(null)));
    }
    holds(classes.contains(MPI.ERR_SYSRESOURCE));
  }

  static void exceptionsAndCountsHoldTheirValues() {
    MPIException plain = new MPIException("text");
    equal(
        List.of(plain.getMessage(), plain.getErrorCode(), new MPIException(plain).getCause()),
        List.of("text", 0, plain));
    Count count = new Count(1);
    count.setCount(1L << 40);
    equal(
        List.of(count.getCount(), count, count.hashCode()),
        List.of(1L << 40, new Count(1L << 40), new Count(1L << 40).hashCode()));
    holds(count.compareTo(new Count(0)) > 0 && !count.equals(new Count(0)));
  }
}
