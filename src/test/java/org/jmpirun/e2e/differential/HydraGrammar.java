package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jmpirun.e2e.support.MpiLibrary;

/** What users give MPICH's {@code mpiexec} and Intel MPI's, which descends from it. */
final class HydraGrammar extends Grammar {
  private final boolean intel = draft.peer == MpiLibrary.INTEL;
  private final int cores = draft.machine.cores;

  /** How many ranks fit, with a core each. */
  private int room = cores;

  HydraGrammar(Draft draft) {
    super(draft);
  }

  @Override
  OptionalInt placement() {
    if (draft.chance(draft.machine.isSaved() ? 25 : 50)) {
      hosts(someHosts());
    } else if (intel && draft.chance(8)) {
      return intelMasks();
    }
    if (draft.chance(8)) {
      draft.traits.add(Trait.EXCESS_RANKS);
      if (!intel && draft.chance(60)) {
        draft.traits.add(Trait.PINNING);
        binding();
      }
      return OptionalInt.of(room + draft.between(1, 3));
    }
    if (draft.chance(draft.machine.isSaved() ? 85 : 25)) {
      draft.traits.add(Trait.PINNING);
      if (intel) {
        intelPinning();
      } else {
        binding();
      }
    }
    return draft.chance(12) && !countsRealCores()
        ? OptionalInt.empty()
        : OptionalInt.of(draft.between(1, room));
  }

  /** Intel's mpiexec counts this machine's cores, whatever the saved topology says. */
  private boolean countsRealCores() {
    return intel && draft.machine.isSaved();
  }

  private void hosts(List<String> hosts) {
    List<String> entries = new ArrayList<>(hosts);
    room = cores * hosts.size();
    boolean counted = draft.chance(45);
    if (counted) {
      int[] counts = hosts.stream().mapToInt(_ -> draft.between(1, Math.min(cores, 4))).toArray();
      entries.replaceAll(host -> host + ":" + counts[hosts.indexOf(host)]);
      room = IntStream.of(counts).sum();
    } else if (draft.chance(20)) {
      draft.traits.add(Trait.RECURRING_HOST);
      entries.addAll(draft.shuffled(hosts));
      room = entries.size();
    } else if (draft.chance(60) || countsRealCores()) {
      room = hosts.size() * ranksPerHost();
    }
    // Intel's other lists give each entry a rank for each core, whatever its count.
    boolean machineFile = intel && (counted || entries.size() > hosts.size());
    if (draft.chance(35) && !machineFile) {
      draft.option("-hosts|-hosts|-hostlist|-host", String.join(",", entries));
    } else if (machineFile) {
      draft.option("-machinefile|-machine", hostFile(entries));
    } else if (draft.chance(25)) {
      draft.variable(intel ? "I_MPI_HYDRA_HOST_FILE" : "HYDRA_HOST_FILE", hostFile(entries));
    } else {
      draft.option("-f|-hostfile|-machinefile", hostFile(entries));
    }
  }

  private int ranksPerHost() {
    int each = draft.between(1, Math.min(cores, 4));
    if (intel && draft.chance(20)) {
      draft.variable("I_MPI_PERHOST", each);
    } else if (intel && each == 1 && draft.chance(30)) {
      draft.option("-rr");
    } else {
      draft.option(intel ? "-ppn|-perhost|-grr" : "-ppn", each);
    }
    return each;
  }

  private void deviceBinding() {
    String device =
        draft.pick(
            "ib",
            "ib0",
            "ib1",
            "ib:2",
            "hfi",
            "pci:0000:85:00.0",
            "pci:23:00.0",
            "gpu",
            "gpu1",
            "eth0");
    draft.option("-bind-to", device);
    if (device.equals("ib") && draft.chance(50)) {
      draft.option("-map-by", draft.pick("ib", "ib:2"));
    }
  }

  private void binding() {
    if (draft.machine == Machine.CARDS) {
      deviceBinding();
      return;
    }
    String object =
        draft.pick("core", "core", "socket", "numa", "hwthread", "l3cache", "none", "core:2", "rr");
    if (draft.chance(10)) {
      object = "user:" + someCpus(draft.pick(",", "+", "x2,"));
    }
    if (draft.chance(80)) {
      draft.option("-bind-to|--bind-to", object);
    } else {
      draft.variable("HYDRA_BINDING", object);
    }
    if (!object.matches("none|rr|user.*") && draft.chance(40)) {
      String mapping = draft.pick("core", "socket", "numa", "hwthread", "core:2");
      draft.oneOf(
          () -> draft.option("-map-by", mapping), () -> draft.variable("HYDRA_MAPPING", mapping));
    }
  }

  private void intelPinning() {
    draft.oneOf(
        () -> {}, // Intel MPI pins as we do by default.
        () -> intelVariable("I_MPI_PIN", draft.pick("off", "0", "disable")),
        this::intelDomain,
        this::intelDomain,
        this::intelDomain,
        this::intelDomain,
        this::intelList);
  }

  /** Intel MPI takes them only if there is one for each rank. */
  private OptionalInt intelMasks() {
    List<String> masks = new ArrayList<>();
    for (String cpu : someCpus(",").split(",")) {
      masks.add("0x" + Long.toHexString(1L << Integer.parseInt(cpu)));
    }
    draft.traits.add(Trait.PINNING);
    intelVariable("I_MPI_PIN_DOMAIN", "[" + String.join(",", masks) + "]");
    return OptionalInt.of(masks.size());
  }

  private void intelList() {
    draft.traits.add(Trait.INTEL_DEVIATES);
    draft.oneOf(
        () -> intelVariable("I_MPI_PIN_PROCESSOR_LIST", draft.pick(someCpus(","), "allcores")),
        () -> draft.option("-binding", draft.pick("pin=off", "domain=core", "domain=socket")));
  }

  private void intelDomain() {
    String domain = draft.pick("core", "socket", "numa", "node", "cache3", "auto", "omp", "2");
    intelVariable("I_MPI_PIN_DOMAIN", domain);
    if (domain.equals("omp")) {
      draft.variable("OMP_NUM_THREADS", 2);
    }
    if (draft.chance(35)) {
      intelVariable("I_MPI_PIN_ORDER", draft.pick("compact", "scatter", "bunch", "spread"));
    }
  }

  private void intelVariable(String name, String value) {
    if (draft.chance(70)) {
      draft.variable(name, value);
    } else {
      draft.option("-genv", name, value);
    }
  }

  private String someCpus(String separator) {
    List<Integer> all = draft.shuffled(IntStream.range(0, draft.machine.cpus).boxed().toList());
    return String.join(separator, all.stream().limit(4).map(String::valueOf).toList());
  }

  @Override
  void environment() {
    draft.oneOf(
        () -> draft.option("-genv", draft.pick("T_NEW", "T_ONE"), awkwardText()),
        () -> draft.option("-genv", "T_NEW=" + draft.pick("plain", "two words")),
        () -> draft.option("-genv", "T_OWN", "global"),
        () -> draft.oneOf(() -> draft.option("-genvall"), () -> draft.option("-localhost", "head")),
        intel
            ? this::tool
            : () -> draft.file("../.mpiexec.hydra.conf", List.of("-genv T_NEW filed")),
        () -> draft.option("-genvnone"),
        () -> draft.option("-genvlist", "T_ONE,T_THREE,PATH"),
        () -> draft.option(intel ? "-genvexcl" : "-genvlist", "T_TWO"));
  }

  private void tool() {
    draft.option("-gtool", "env T_TOOL=on:" + draft.pick("0", "all", "all@knl"));
  }

  @Override
  void output() {
    draft.oneOf(
        () -> draft.option("-l|-prepend-rank"),
        () -> draft.option("-prepend-pattern", draft.pick("%r: ", "[%h %r]", "%g.%r>")),
        () -> draft.option("-outfile-pattern", draft.pick("out.%r", "out", "%h.out")),
        () -> draft.option("-errfile-pattern", "err.%r"),
        () -> draft.option(intel ? "-prepend-timestamp" : "-l"));
  }

  @Override
  String input(int ranks) {
    if (!intel || draft.chance(50)) {
      return "0";
    }
    String readers = draft.pick("all", String.valueOf(draft.between(0, ranks - 1)));
    draft.option("-s", readers);
    return readers;
  }

  @Override
  void timeLimit() {
    draft.variable(
        intel ? draft.pick("I_MPI_JOB_TIMEOUT", "I_MPI_MPIEXEC_TIMEOUT") : "MPIEXEC_TIMEOUT", 1);
  }

  @Override
  List<String> rankCount(int ranks) {
    return draft.words("-n|-np", ranks);
  }

  @Override
  List<String> programOptions() {
    if (draft.chance(75)) {
      return List.of("-env", "T_OWN", String.valueOf(draft.between(1, 99)));
    }
    return draft.pick(List.of("-envnone"), List.of("-envlist", "T_TWO,PATH"));
  }

  @Override
  List<String> programHost(String host, int ranks) {
    return intel ? List.of("-host", host) : List.of();
  }

  @Override
  void programFile(String path) {
    draft.option("-configfile", path);
  }
}
