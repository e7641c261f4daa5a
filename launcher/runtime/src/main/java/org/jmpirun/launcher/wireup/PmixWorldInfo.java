package org.jmpirun.launcher.wireup;

import static org.jmpirun.launcher.wireup.ffi.PmixInfo.array;
import static org.jmpirun.launcher.wireup.ffi.PmixInfo.flag;
import static org.jmpirun.launcher.wireup.ffi.PmixInfo.rank;
import static org.jmpirun.launcher.wireup.ffi.PmixInfo.text;
import static org.jmpirun.launcher.wireup.ffi.PmixInfo.uint16;
import static org.jmpirun.launcher.wireup.ffi.PmixInfo.uint32;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jmpirun.base.Ranges;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.wireup.ffi.PmixInfo;
import org.jmpirun.launcher.wireup.ffi.PmixValue;

/** What a PMIx server tells its clients about a world. The keys are those of pmix_common.h. */
final class PmixWorldInfo {
  private final HostWorld world;
  private final List<PmixInfo> infos = new ArrayList<>();

  private PmixWorldInfo(HostWorld world) {
    this.world = world;
  }

  /** The folder is the world's own, within the one that all worlds share. */
  static List<PmixInfo> of(HostWorld world, Namespaces names, String hostName, Path folder) {
    PmixWorldInfo info = new PmixWorldInfo(world);
    info.addJob(names, folder);
    info.addMaps(hostName);
    info.addPrograms();
    info.addRanks();
    return info.infos;
  }

  private void addJob(Namespaces names, Path folder) {
    infos.add(text("pmix.jobid", names.name(world.number())));
    infos.add(uint32("pmix.job.size", world.size()));
    infos.add(uint32("pmix.univ.size", world.finiteUniverseSize()));
    infos.add(uint32("pmix.max.size", Math.max(world.finiteUniverseSize(), world.size())));
    infos.add(uint32("pmix.job.napps", world.programs().size()));
    infos.add(text("pmix.tmpdir", String.valueOf(folder.getParent())));
    infos.add(text("pmix.nsdir", folder.toString()));
    infos.add(flag("pmix.tdir.rmclean"));
    if (world.oversubscribed()) {
      infos.add(flag("pmix.ndosub"));
    }
    if (world.parent().isPresent()) {
      infos.add(flag("pmix.spawned"));
      infos.add(new PmixInfo("pmix.parent", new PmixValue.Proc(names.proc(world.parent().get()))));
    }
  }

  /** From these libpmix derives each host's ranks, and so {@code MPI_COMM_TYPE_SHARED}. */
  private void addMaps(String hostName) {
    StringJoiner hosts = new StringJoiner(",", "raw:", "");
    StringJoiner ranks = new StringJoiner(";", "raw:", "");
    int[][] ranksByHost = world.layout().map().ranksByHost();
    for (int host = 0; host < ranksByHost.length; host++) {
      if (ranksByHost[host].length > 0) {
        String name = world.layout().map().hosts().get(host);
        // Only this host may bear the server's name, or its clients would count the other as local.
        hosts.add(host == world.host() ? hostName : name.equals(hostName) ? name + "~" : name);
        StringJoiner list = new StringJoiner(",");
        for (int rank : ranksByHost[host]) {
          list.add(String.valueOf(rank));
        }
        ranks.add(list.toString());
      }
    }
    infos.add(text("pmix.nmap", hosts.toString()));
    infos.add(text("pmix.pmap", ranks.toString()));
  }

  private void addPrograms() {
    for (int index = 0; index < world.programs().size(); index++) {
      HostWorld.Program program = world.programs().get(index);
      List<PmixInfo> facts =
          new ArrayList<>(
              List.of(
                  uint32("pmix.appnum", index),
                  uint32("pmix.app.size", program.ranks()),
                  rank("pmix.aldr", program.firstRank()),
                  text("pmix.wdir", program.workingFolder()),
                  text("pmix.app.argv", String.join(" ", program.arguments()))));
      if (world.hasProcessSets()) {
        facts.add(text("pmix.pset.nm", program.processSet()));
      }
      infos.add(array("pmix.app.arr", facts));
    }
    infos.add(text("OMPI_APP_SIZES", RankVariables.programSizes(world)));
    infos.add(text("OMPI_FIRST_RANKS", RankVariables.firstRanks(world)));
  }

  private void addRanks() {
    Map<Integer, List<PmixInfo>> local = localRanks();
    // To make the group of a process set, Open MPI looks up the program of every rank.
    boolean hasSets = world.hasProcessSets();
    // Open MPI needs the host of every rank to reorder a graph topology, but that costs 2 KB each.
    IntStream described =
        Exchange.isLarge(world.layout().map()) && !hasSets
            ? world.ranks().stream().mapToInt(RankPlan::rank)
            : IntStream.range(0, world.size());
    for (int rank : described.toArray()) {
      List<PmixInfo> data = new ArrayList<>(2);
      data.add(rank("pmix.rank", rank));
      data.add(uint32("pmix.nodeid", world.layout().hostOf(rank)));
      if (hasSets && !local.containsKey(rank)) {
        data.add(uint32("pmix.appnum", world.programOf(rank)));
      }
      data.addAll(local.getOrDefault(rank, List.of()));
      infos.add(array("pmix.pdata", data));
    }
  }

  private Map<Integer, List<PmixInfo>> localRanks() {
    Map<Integer, List<PmixInfo>> local = new HashMap<>();
    Map<String, Integer> ranksInPackage = new HashMap<>();
    for (RankPlan rank : world.ranks()) {
      List<PmixInfo> data = new ArrayList<>();
      data.add(uint16("pmix.lrank", local.size()));
      data.add(uint16("pmix.nrank", world.firstNodeRank() + local.size()));
      data.add(uint32("pmix.appnum", rank.program()));
      int firstRank = world.programs().get(rank.program()).firstRank();
      data.add(rank("pmix.apprank", rank.rank() - firstRank));
      if (!rank.locality().isEmpty()) {
        data.add(text("pmix.locstr", rank.locality()));
        data.add(text("pmix.cpuset", "hwloc:" + Ranges.format(rank.cpus())));
        int inPackage = ranksInPackage.merge(packageOf(rank.locality()), 1, Integer::sum) - 1;
        data.add(uint16("pmix.pkgrank", inPackage));
      }
      local.put(rank.rank(), data);
    }
    return local;
  }

  private static String packageOf(String locality) {
    for (String level : locality.split(":", -1)) {
      if (level.startsWith("SK")) {
        return level;
      }
    }
    return "";
  }
}
