package org.jmpirun.launcher.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.base.ShellWords;
import org.jmpirun.launcher.gpus.GpuReport;
import org.jmpirun.launcher.plan.JobLayout;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.select.ProviderChoice;
import org.jmpirun.tuning.TuningReport;

/**
 * Explains a plan, in the shape of Intel MPI's report, so that people's scripts and eyes still
 * work.
 *
 * @param bootstrap how the agents were started
 * @param settings lines on the user's variables and options
 * @param tuneOptions the options that give jmpitune the same hosts, library and folders
 */
public record StartupReport(
    LaunchPlan plan, String bootstrap, List<String> settings, List<String> tuneOptions) {
  public static final String PREFIX = "[0] MPI startup(): ";
  public static final int PORTS = 2;
  public static final int RANKS = 4;
  public static final int SETTINGS = 5;
  public static final int EVERYTHING = 10;

  /**
   * The report's lines, without their prefix.
   *
   * @param pids by rank; none in a dry run
   */
  public List<String> lines(int level, Optional<int[]> pids) {
    List<String> lines = new ArrayList<>(versions());
    lines.addAll(provider(level));
    lines.addAll(new TuningReport(plan.tuning(), measureCommand()).lines(level, pids.isEmpty()));
    GpuReport gpus = new GpuReport(plan.gpus(), plan.world());
    lines.addAll(gpus.summary());
    if (level >= EVERYTHING) {
      lines.addAll(gpus.reasons());
    }
    if (level >= PORTS) {
      lines.addAll(hosts());
    }
    if (level >= RANKS) {
      lines.addAll(RankTable.lines(plan, pids));
      lines.addAll(gpus.ranks());
    }
    if (level >= SETTINGS) {
      lines.addAll(settings(level));
    }
    return lines;
  }

  private List<String> versions() {
    String mpi = plan.mpi().map(MpiInstallation::title).orElse("no MPI library");
    String start = "jmpirun " + Installation.version() + ", " + mpi;
    String java = javaOn(plan.surveys().getFirst());
    return plan.mpi().isEmpty() || plan.tuning().job().libraryKnown()
        ? List.of(start + java)
        : List.of(
            start + " (assumed)" + java,
            "The library is assumed, since a program is not linked with one. Ranks get every library's cures, which can cost speed. Whichever it loads, name that with --mpi");
  }

  private String javaOn(HostSurvey host) {
    return JobLayout.mayRunJvm(plan.request(), List.of(host))
        ? ", Java " + host.jvm().version()
        : "";
  }

  private List<String> provider(int level) {
    ProviderChoice provider = plan.provider();
    List<String> lines = new ArrayList<>();
    provider.libfabricVersion().ifPresent(version -> lines.add("libfabric version: " + version));
    lines.add(
        "libfabric provider: "
            + provider.name()
            + (provider.bypassesLibfabric() ? " (libfabric is not in use)" : ""));
    lines.add("Transport: " + provider.transport());
    if (level >= PORTS) {
      lines.addAll(provider.ports());
    }
    if (level >= EVERYTHING) {
      lines.addAll(provider.passedOver());
    }
    return lines;
  }

  private List<String> hosts() {
    HostMessages hosts = new HostMessages();
    for (int host = 0; host < plan.hosts().size(); host++) {
      HostSurvey survey = plan.surveys().get(host);
      int ranks = plan.hosts().get(host).ranks().size();
      int cores = survey.topology().allowedCores();
      hosts.add(
          plan.world().hosts().get(host),
          Plural.of(ranks, "rank")
              + (cores == 0 ? "" : " on " + Plural.of(cores, "core"))
              + javaOn(survey)
              + survey.mpi().installation().map(mpi -> ", " + mpi.library()).orElse(""));
    }
    List<String> lines = new ArrayList<>();
    lines.add("Hosts: from " + plan.request().allocation().source() + "; bootstrap: " + bootstrap);
    hosts.lines().forEach(line -> lines.add("Host " + line));
    return lines;
  }

  private List<String> settings(int level) {
    List<String> lines = new ArrayList<>(settings);
    for (McaParameter parameter : JobLayout.fileParameters(plan.surveys())) {
      String set = plan.hosts().getFirst().environment().get(parameter.variable());
      lines.add(
          "MCA parameter "
              + parameter.describe()
              + (set == null || set.equals(parameter.value()) ? "" : ", replaced by " + set));
    }
    if (level >= EVERYTHING) {
      lines.addAll(RankVariablesReport.lines(plan));
    }
    return lines;
  }

  /** The jmpitune command for the same hosts, library, folders and provider. */
  private String measureCommand() {
    List<String> words = new ArrayList<>(List.of("jmpitune"));
    words.addAll(tuneOptions);
    words.addAll(List.of("-n", String.valueOf(Math.max(2, plan.world().size()))));
    plan.provider().provider().ifPresent(name -> words.addAll(List.of("--provider", name)));
    return ShellWords.join(words);
  }
}
