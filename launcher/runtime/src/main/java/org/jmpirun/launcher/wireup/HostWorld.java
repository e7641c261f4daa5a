package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.ProgramPlan;
import org.jmpirun.launcher.plan.RankPlan;

/**
 * A world as one host sees it.
 *
 * @param ranks those on this host, by local rank
 * @param firstNodeRank how many ranks of earlier worlds this host has run
 * @param parent the rank that spawned it
 */
record HostWorld(
    int number,
    World layout,
    int host,
    List<Program> programs,
    List<RankPlan> ranks,
    int firstNodeRank,
    int universeSize,
    boolean oversubscribed,
    Optional<RankId> parent) {

  /** One of the world's programs, and the ranks that run it. Its process set may be empty. */
  record Program(
      List<String> arguments, String workingFolder, int firstRank, int ranks, String processSet) {
    Program(List<String> arguments, String workingFolder, int firstRank, int ranks) {
      this(arguments, workingFolder, firstRank, ranks, "");
    }
  }

  static HostWorld first(HostPlan plan) {
    List<Program> programs = new ArrayList<>();
    int firstRank = 0;
    for (ProgramPlan program : plan.programs()) {
      List<String> sets = plan.process().processSets();
      String set = sets.isEmpty() ? "" : sets.get(programs.size());
      programs.add(
          new Program(
              program.arguments(), program.workingFolder(), firstRank, program.ranks(), set));
      firstRank += program.ranks();
    }
    return new HostWorld(
        0,
        new World(plan.world()),
        plan.host(),
        programs,
        plan.ranks(),
        0,
        plan.wireup().universeSize(),
        plan.wireup().oversubscribed(),
        Optional.empty());
  }

  /** The world after this one. Its ranks come on top of those planned, so they yield when idle. */
  HostWorld next(ToHost.NewWorld spawned) {
    World spawnedLayout = new World(spawned.map());
    List<Program> spawnedPrograms = new ArrayList<>();
    List<RankPlan> local = new ArrayList<>();
    int rank = 0;
    for (SpawnedProgram program : spawned.programs()) {
      List<String> arguments = new ArrayList<>(program.arguments());
      arguments.addFirst(program.command());
      int index = spawnedPrograms.size();
      spawnedPrograms.add(new Program(arguments, program.workingFolder(), rank, program.ranks()));
      for (int end = rank + program.ranks(); rank < end; rank++) {
        if (spawnedLayout.hostOf(rank) == host) {
          local.add(new RankPlan(rank, index, List.of(), "", Map.of()));
        }
      }
    }
    return new HostWorld(
        spawned.world(),
        spawnedLayout,
        host,
        spawnedPrograms,
        local,
        firstNodeRank + ranks.size(),
        universeSize,
        true,
        Optional.of(spawned.parent()));
  }

  boolean hasProcessSets() {
    return programs.stream().anyMatch(program -> !program.processSet().isEmpty());
  }

  /** PMIx has no value for a universe without a limit. */
  int finiteUniverseSize() {
    return universeSize < 0 ? size() : universeSize;
  }

  int size() {
    return layout.size();
  }

  /** The index of a rank's program, which is its {@code MPI_APPNUM}. */
  int programOf(int rank) {
    int index = programs.size() - 1;
    while (programs.get(index).firstRank() > rank) {
      index--;
    }
    return index;
  }
}
