package org.jmpirun.launcher.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.model.JobId;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.EnvironmentForwarding;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.JavaCommand;
import org.jmpirun.launcher.plan.ProgramPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.wireup.SpawnedProgram;
import org.jmpirun.launcher.wireup.SpawnedRank;

/** Works out what each rank of this host runs, and in what environment. */
final class RankCommands {
  /** Where Open MPI puts its segments. A killed rank leaves them, so they go in our folder. */
  private static final List<String> SEGMENT_FOLDERS =
      List.of(
          "OMPI_MCA_btl_vader_backing_directory",
          "OMPI_MCA_btl_sm_backing_directory",
          "OMPI_MCA_osc_sm_backing_directory",
          "OMPI_MCA_osc_rdma_backing_directory",
          "OMPI_MCA_osc_ucx_backing_directory");

  private final JobId job;
  private final int restarts;
  private final HostPlan plan;
  private final JobFolders folders;
  private final Map<String, String> shared;

  RankCommands(Order.Start start, JobFolders folders, Map<String, String> agentEnvironment) {
    job = start.job();
    restarts = start.restarts();
    plan = start.plan();
    this.folders = folders;
    shared = new HashMap<>(agentEnvironment);
    plan.unset().forEach(shared::remove);
    shared.putAll(plan.environment());
    plan.process()
        .memoryKinds()
        .ifPresent(kinds -> shared.put("OMPI_MCA_mpi_memory_alloc_kinds", kinds));
    FabricJobKeys.put(job, shared);
    folders
        .sharedMemory()
        .ifPresent(
            folder -> SEGMENT_FOLDERS.forEach(name -> shared.putIfAbsent(name, folder.toString())));
  }

  RankCommand planned(int localRank) {
    RankPlan rank = plan.ranks().get(localRank);
    ProgramPlan program = plan.programs().get(rank.program());
    Map<String, String> environment =
        environment(
            program.unset(),
            program.environment(),
            HostPlan.rankVariables(
                rank.rank(), plan.world().size(), localRank, plan.ranks().size()));
    environment.putAll(rank.environment());
    List<String> words = new ArrayList<>(program.arguments());
    plan.java().fillInRank(rank.rank(), words, environment);
    if (plan.process().indexNames()) {
      words.set(0, words.getFirst() + "-" + rank.rank());
    }
    RankCommand command =
        new RankCommand(
            new RankId(0, rank.rank()),
            program.executable(),
            words,
            program.workingFolder(),
            environment,
            rank.cpus());
    return command.under(plan.process().wrapperOf(rank.rank(), plan.ranks()));
  }

  RankCommand spawned(SpawnedRank rank) {
    SpawnedProgram program = rank.program();
    Map<String, String> environment =
        environment(
            plan.programs().getFirst().unset(),
            program.environment(),
            HostPlan.rankVariables(
                rank.id().rank(), rank.worldSize(), rank.localRank(), rank.localSize()));
    String folder =
        program.workingFolder().isEmpty()
            ? plan.programs().getFirst().workingFolder()
            : program.workingFolder();
    List<String> words = new ArrayList<>();
    if (program.command().equals("java")) {
      words.addAll(JavaCommand.parse(program.arguments()).arguments(plan.java(), environment));
    } else {
      words.add(program.command());
      words.addAll(program.arguments());
    }
    // A name that is not on the PATH stays as it is, which means the working folder.
    String executable =
        SearchPath.of(environment, RawPaths.of(folder).toAbsolutePath())
            .after(program.path())
            .find(words.getFirst())
            .map(RawPaths::text)
            .orElse(words.getFirst());
    return new RankCommand(rank.id(), executable, words, folder, environment, List.of())
        .under(plan.process().execAgent());
  }

  private Map<String, String> environment(
      List<String> unset, Map<String, String> program, Map<String, String> rank) {
    Map<String, String> environment = new HashMap<>(shared);
    for (String pattern : unset) {
      environment.keySet().removeIf(name -> EnvironmentForwarding.matches(pattern, name));
    }
    environment.putAll(program);
    environment.putAll(rank);
    environment.put("JMPIRUN_JOB_ID", job.value());
    environment.put("JMPIRUN_RESTART_COUNT", String.valueOf(restarts));
    environment.put(JobFolders.FILES_VARIABLE, folders.files().toString());
    return environment;
  }
}
