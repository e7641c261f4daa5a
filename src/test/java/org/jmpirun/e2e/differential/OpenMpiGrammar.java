package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jmpirun.e2e.support.MpiLibrary;

/** What users give the {@code mpirun} of Open MPI 4.1 and 5.0. */
final class OpenMpiGrammar extends Grammar {
  private final boolean five = draft.peer == MpiLibrary.OPEN_MPI_5;
  private final String socket = five && draft.chance(60) ? "package" : "socket";
  private final int cores = draft.machine.cores;
  private List<String> hosts = List.of("head");

  /** The slots of all hosts. */
  private int slots = cores;

  OpenMpiGrammar(Draft draft) {
    super(draft);
  }

  @Override
  OptionalInt placement() {
    if (draft.chance(6)) {
      return rankFile();
    }
    if (draft.chance(4)) {
      return sequence();
    }
    if (draft.chance(draft.machine.isSaved() ? 35 : 50)) {
      hosts = someHosts();
      draft.oneOf(this::hostList, this::slotFile, this::slotFile);
    }
    return draft.machine == Machine.CARDS && !five ? byDistance() : withinHosts();
  }

  private OptionalInt withinHosts() {
    if (draft.chance(10)) {
      return excessRanks();
    }
    if (draft.chance(20)) {
      return ranksPerObject();
    }
    if (draft.machine.isSaved() && draft.chance(15)) {
      return draft.chance(70) ? wideRanks() : listedCpus();
    }
    if (draft.chance(draft.machine.isSaved() ? 80 : 30)) {
      mapping();
    }
    if (draft.chance(draft.machine.isSaved() ? 70 : 25)) {
      binding();
    }
    return draft.chance(15) ? OptionalInt.empty() : OptionalInt.of(draft.between(1, slots));
  }

  private boolean hasFewSlots() {
    return slots < cores * hosts.size();
  }

  private void hostList() {
    List<String> entries = new ArrayList<>();
    slots = 0;
    for (String host : hosts) {
      int count = draft.between(1, Math.min(cores, 4));
      slots += count;
      entries.addAll(
          draft.chance(60) ? List.of(host + ":" + count) : Collections.nCopies(count, host));
    }
    draft.option("-H|--host|-host", String.join(",", draft.shuffled(entries)));
  }

  private void slotFile() {
    List<String> lines = new ArrayList<>();
    boolean counted = draft.chance(75);
    slots = 0;
    for (String host : hosts) {
      int count = counted ? draft.between(1, Math.min(cores, 8)) : cores;
      slots += count;
      String limit =
          draft.chance(10) ? draft.pick(" max_slots=" + 4 * cores, " port=22", " // rack") : "";
      lines.add(counted ? host + draft.pick(" slots=", "\tslots=") + count + limit : host);
    }

    String file = hostFile(lines);
    draft.oneOf(
        () -> draft.option("--hostfile|-hostfile|--machinefile|-machinefile", file),
        () -> draft.option("--hostfile", file),
        () -> draft.option("--default-hostfile", file),
        () -> parameter("orte_default_hostfile", "prte_default_hostfile", file));
    narrow(counted);
  }

  /** Sometimes leaves the job less than its host file has. */
  private void narrow(boolean counted) {
    if (hosts.size() > 1 && hosts.contains("head") && !counted && draft.chance(30)) {
      draft.option("--nolocal");
      hosts = hosts.stream().filter(host -> !host.equals("head")).toList();
      slots -= cores;
    } else if (hosts.size() > 1 && counted && draft.chance(20)) {
      hosts = List.of(hosts.getLast());
      slots = 1;
      draft.option("-H", hosts.getFirst());
    } else if (!counted && draft.chance(30)) {
      slots = hosts.size() * draft.machine.sockets;
      parameter("orte_set_default_slots", "prte_set_default_slots", five ? "packages" : "sockets");
    }
  }

  private OptionalInt rankFile() {
    hosts = someHosts();
    int ranks = draft.between(1, Math.min(cores, 4));
    List<String> lines = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      int first = rank * (cores / ranks);
      int perSocket = cores / draft.machine.sockets;
      String slot =
          draft.pick(
              "" + first,
              first + "-" + (first + cores / ranks - 1),
              first / perSocket + ":" + first % perSocket);
      lines.add("rank " + rank + "=" + draft.pickFrom(hosts) + " slot=" + slot);
    }
    String file = draft.file("ranks", lines);
    if (five) {
      draft.option("-H", String.join(",", hosts.stream().map(h -> h + ":" + cores).toList()));
    }
    if (five && draft.chance(50)) {
      draft.option("--map-by", "rankfile:file=" + file);
    } else {
      draft.option(five ? "--rankfile" : "--rankfile|-rf", file);
    }
    draft.traits.add(Trait.PINNING);
    return OptionalInt.of(ranks);
  }

  private OptionalInt sequence() {
    hosts = someHosts();
    List<String> lines = new ArrayList<>(hosts);
    lines.addAll(hosts.subList(0, draft.between(0, hosts.size())));
    draft.option("--hostfile", hostFile(draft.shuffled(lines)));
    draft.option("--map-by", "seq");
    return draft.chance(50) ? OptionalInt.empty() : OptionalInt.of(lines.size());
  }

  private OptionalInt excessRanks() {
    draft.traits.add(Trait.EXCESS_RANKS);
    draft.oneOf(
        () -> draft.option("--oversubscribe|-oversubscribe"),
        () -> draft.option("--oversubscribe"),
        () -> mapBy(draft.pick("slot", "node") + ":OVERSUBSCRIBE"),
        () -> {},
        () -> {
          draft.traits.add(Trait.MUST_BE_REFUSED);
          mapBy("slot:NOOVERSUBSCRIBE");
        });
    if (draft.machine.isSaved() && draft.chance(60)) {
      draft.traits.add(Trait.PINNING);
      draft.option("--bind-to", draft.pick("core", socket) + ":overload-allowed");
    }
    return OptionalInt.of(slots + draft.between(1, 3));
  }

  private OptionalInt byDistance() {
    mapBy(draft.chance(25) && !hasFewSlots() ? "dist:span" : "dist");
    parameter("rmaps_dist_device", "", draft.pick("mlx5_0", "ib1", "eth0"));
    draft.traits.add(Trait.PINNING);
    draft.option("--bind-to", draft.pick("core", "core", "numa", socket));
    return OptionalInt.of(draft.between(1, slots));
  }

  private OptionalInt ranksPerObject() {
    int each = hasFewSlots() ? 1 : draft.between(1, 2);
    if (hasFewSlots() || draft.chance(35)) {
      draft.oneOf(
          () -> draft.option("-N|--npernode|-npernode", each),
          () -> draft.option("--pernode"),
          () -> mapBy("ppr:" + each + ":node"));
    } else if (draft.machine.isSaved() && draft.chance(40)) {
      draft.traits.add(Trait.PINNING);
      mapBy("ppr:" + each + ":" + draft.pick(socket, "numa") + ":PE=2");
    } else {
      draft.oneOf(
          () -> draft.option("--npersocket", each),
          () -> mapBy("ppr:" + each + ":" + draft.pick(socket, "numa", "l3cache")));
      if (draft.chance(40)) {
        binding();
      } else {
        draft.traits.addAll(List.of(Trait.PINNING, Trait.RANKS_PER_OBJECT));
      }
    }
    if (draft.chance(25)) {
      ranking();
    }
    return draft.chance(70) ? OptionalInt.empty() : OptionalInt.of(hosts.size());
  }

  private OptionalInt wideRanks() {
    draft.traits.add(Trait.PINNING);
    int width = draft.between(2, 3);
    mapBy(draft.pick("slot", "node", socket, "numa") + draft.pick(":PE=", ":pe=") + width);
    return OptionalInt.of(draft.between(1, Math.min(slots, cores / width / draft.machine.sockets)));
  }

  private OptionalInt listedCpus() {
    draft.traits.add(Trait.PINNING);
    List<Integer> all = draft.shuffled(IntStream.range(0, cores).boxed().toList());
    String list = String.join(",", all.stream().limit(3).sorted().map(String::valueOf).toList());
    if (five) {
      draft.oneOf(
          () -> draft.option("--cpu-list|--cpu-set", list),
          () -> draft.option("--map-by", "pe-list=" + list + draft.pick("", ":ordered")));
    } else {
      draft.option("--cpu-list|--cpu-set", list);
      draft.option("--bind-to", draft.pick("core", "cpu-list:ordered"));
    }
    return OptionalInt.of(draft.between(1, Math.min(slots, 3)));
  }

  private void mapping() {
    if (draft.chance(30)) {
      mapBy(draft.pick("slot", "node", "node"));
    } else if (draft.chance(10)) {
      draft.option("--bynode|--byslot");
    } else {
      draft.traits.add(Trait.PINNING);
      String object = draft.pick("core", socket, socket, "numa", "l3cache", "l2cache");
      mapBy(object + (draft.chance(15) && (five || !hasFewSlots()) ? ":SPAN" : ""));
    }
    if (draft.chance(25)) {
      ranking();
    }
  }

  private void ranking() {
    String policy =
        five
            ? draft.pick("slot", "node", "fill", "span")
            : draft.pick("slot", "node", "core", "socket", "socket:span");
    if (draft.chance(75)) {
      draft.option("--rank-by", policy);
    } else {
      parameter("rmaps_base_ranking_policy", "rmaps_default_ranking_policy", policy);
    }
  }

  private void binding() {
    draft.traits.add(Trait.PINNING);
    String object = draft.pick("none", "core", "core", "core", socket, "numa", "hwthread");
    // Open MPI 5's parameter leaves the mapping by core, so a wider binding fails.
    if (draft.chance(70) || (five && !object.matches("none|core"))) {
      draft.option(five ? "--bind-to" : "--bind-to|-bind-to", object);
    } else {
      parameter("hwloc_base_binding_policy", "hwloc_default_binding_policy", object);
    }
  }

  private void mapBy(String policy) {

    if (draft.chance(75)) {
      draft.option(five ? "--map-by" : "--map-by|-map-by", policy);
    } else {
      parameter("rmaps_base_mapping_policy", "rmaps_default_mapping_policy", policy);
    }
  }

  /** Sets one of the launcher's own parameters, in one of the places where it looks. */
  private void parameter(String nameInFour, String nameInFive, Object value) {
    String name = five ? nameInFive : nameInFour;
    String file = five ? "../.prte/mca-params.conf" : "../.openmpi/mca-params.conf";
    List<Consumer<Object>> strongestFirst =
        List.of(
            text -> draft.option(five ? "--prtemca" : "--mca|-mca|--gmca", name, text),
            text -> draft.variable((five ? "PRTE_MCA_" : "OMPI_MCA_") + name, text),
            text -> draft.file(file, List.of(name + " = " + text)));
    int place = draft.between(0, 2);
    strongestFirst.get(place).accept(value);
    if (place < 2 && name.endsWith("_policy") && draft.chance(30)) {
      strongestFirst
          .get(draft.between(place + 1, 2))
          .accept(name.contains("bind") ? "none" : "node");
    }
  }

  @Override
  void environment() {
    if (five && draft.chance(30)) {
      draft.oneOf(
          () -> draft.option("--unset-env", "T_TWO"),
          () ->
              draft.oneOf(
                  () -> draft.option("--set-env", "T_NEW=set"),
                  () -> draft.option("--prefix", draft.peer.home())),
          () -> draft.option("-x", "T_ONE", "--prepend-env", "T_ONE[:]", "first"),
          () -> draft.option("-x", "T_ONE", "--append-env", "T_ONE[:]", "last"),
          () -> draft.option("--runtime-options", "fwd-environment"));
      return;
    }
    draft.oneOf(
        () -> draft.option("-x", draft.pickFrom(INHERITED)),
        () -> draft.option("-x", draft.pick("T_NEW=", "T_ONE=") + awkwardText()),
        () -> draft.option("-x", "T_ONE", "-x", "T_NEW=1", "-x", "T_NEW=2"),
        () -> draft.option("-x", "T_T*"),
        () -> parameter("orte_fork_agent", "odls_base_exec_agent", "/usr/bin/env"),
        () -> draft.option("--mca", "mca_base_env_list", "T_ONE;T_NEW=listed"),
        () -> draft.option("--mca|-mca|--gmca", "mpi_param_check", draft.between(0, 1)),
        () -> draft.variable("OMPI_MCA_mpi_param_check", draft.between(0, 1)),
        () -> draft.option("--tune", draft.file("tune", List.of("-x T_NEW=tuned"))));
  }

  @Override
  void output() {
    if (five && draft.chance(60)) {
      draft.option(
          "--output",
          draft.pick(
              "tag",
              "timestamp",
              "merge-stderr-to-stdout",
              "dir=out",
              "file=out",
              "tag,dir=out",
              "rank",
              "xml",
              "tag,timestamp",
              "dir=out:nocopy"));
    } else {
      draft.oneOf(
          () -> draft.option("--tag-output|-tag-output"),
          () -> draft.option("--timestamp-output"),
          () -> draft.option("--xml"),
          () -> draft.option("--merge-stderr-to-stdout"),
          () -> draft.option("--output-filename", "out"));
    }
  }

  @Override
  String input(int ranks) {
    if (draft.chance(50)) {
      return "0";
    }
    String reader = String.valueOf(draft.between(0, ranks - 1));
    draft.option("--stdin", draft.chance(20) ? "none" : reader);
    return reader;
  }

  @Override
  void timeLimit() {
    draft.oneOf(() -> draft.option("--timeout", 1), () -> draft.variable("MPIEXEC_TIMEOUT", 1));
  }

  @Override
  List<String> rankCount(int ranks) {
    return draft.words("-n|-np|-np|--np|-c|--n", ranks);
  }

  @Override
  List<String> programOptions() {
    return List.of("-x", "T_OWN=" + draft.between(1, 99));
  }

  @Override
  List<String> programHost(String host, int ranks) {
    return List.of("-H", host + ":" + ranks);
  }

  @Override
  void programFile(String path) {
    draft.option("--app", path);
  }
}
