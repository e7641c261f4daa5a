package org.jmpirun.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jmpirun.launcher.options.LaunchOptions.DEBUG;
import static org.jmpirun.launcher.options.LaunchOptions.DRY_RUN;
import static org.jmpirun.launcher.options.LaunchOptions.JSON;
import static org.jmpirun.launcher.options.LaunchOptions.SHOW_RANKS;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.compat.Variables;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.JobSettings;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.JobLayout;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.plan.Planner;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.report.PlanJson;
import org.jmpirun.launcher.report.RankTable;
import org.jmpirun.launcher.report.StartupReport;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.providers.select.TrafficReport;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.Tuning;

/** One job from start to end: survey, decide, report, act. */
final class Launch {
  private final Settings settings;
  private final LaunchTimings phases;
  private final int level;

  Launch(Settings settings, LaunchTimings phases) {
    this.settings = settings;
    this.phases = phases;
    level = settings.get(DEBUG).orElse(0);
  }

  int run(LaunchRequest request) throws IOException {
    boolean provesTraffic = level >= StartupReport.PORTS && request.survey().severalHosts();
    JobSettings job = StreamOptions.jobSettings(settings, provesTraffic);
    Bootstrap bootstrap = JobHosts.bootstrap(settings, request.allocation());
    phases.finished("options");
    try (Cluster cluster = JobHosts.connect(settings, request.allocation(), bootstrap)) {
      phases.finished("agents");
      List<HostSurvey> surveys = survey(cluster, request);
      phases.finished("survey");
      JobLayout layout = Planner.layOut(request, surveys);
      Tuning tuning =
          Tuning.decide(
              request.tuning(), layout.tuningJob(), new DiskStore(Installation.current()));
      LaunchPlan plan = Planner.plan(layout, tuning);
      StreamOptions.checkStdin(settings, plan.world().size());
      phases.finished("plan");
      StartupReport report =
          new StartupReport(
              plan,
              bootstrap.describe(),
              ReportedSettings.lines(settings, tell(plan)),
              ReportedSettings.tuneOptions(settings));
      if (settings.isOn(JSON)) {
        PlanJson.write(plan, new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
        return ExitCode.SUCCESS;
      }
      if (settings.isOn(DRY_RUN)) {
        printStart(report, StartupReport.EVERYTHING, Optional.empty());
        return ExitCode.SUCCESS;
      }
      JobResult result =
          cluster.run(plan.hosts(), job, JobConsole.ofThisProcess(), event -> heard(report, event));
      if (provesTraffic && plan.hosts().size() > 1 && !result.portBytes().isEmpty()) {
        printTraffic(TrafficReport.of(plan.provider(), result.portBytes()), result.outputLimit());
      }
      return result.exitCode();
    }
  }

  /** Too few slots are told along with failed hosts, so that one more try can mend both. */
  private static List<HostSurvey> survey(Cluster cluster, LaunchRequest request) {
    try {
      return cluster.survey(request.survey());
    } catch (Refusal failed) {
      String shortage = request.placer().shortage(request.allocation()).orElseThrow(() -> failed);
      throw new Refusal(
          failed.exitCode(), failed.getMessage() + "\nBesides, there would be " + shortage);
    }
  }

  /** Gives the notices, and returns the harmless variables, which only the report names. */
  private List<String> tell(LaunchPlan plan) {
    boolean onIntel = plan.mpi().filter(mpi -> mpi.family() == Family.INTEL).isPresent();
    Variables.Review review = Variables.review(settings.environment(), onIntel);
    review.warnings().forEach(JmpirunCommand::say);
    plan.notices().forEach(JmpirunCommand::say);
    return review.harmless();
  }

  private void heard(StartupReport report, JobEvent event) {
    if (event instanceof JobEvent.Started start) {
      started(report, start.pidOfRank());
    }
  }

  private void started(StartupReport report, int[] pids) {
    phases.finished("ranks");
    if (report.plan().request().survey().sysroot().isPresent()) {
      JmpirunCommand.say(Requests.SYSROOT + " is set, so this job was planned for a saved host.");
    }
    printStart(report, level, Optional.of(pids));
  }

  private void printStart(StartupReport report, int detail, Optional<int[]> pids) {
    if (settings.isOn(SHOW_RANKS)) {
      RankTable.lines(report.plan(), pids).forEach(JmpirunCommand::say);
    }
    if (detail > 0) {
      List<String> lines = new ArrayList<>(report.lines(detail, pids));
      if (detail >= StartupReport.EVERYTHING) {
        lines.add(phases.line());
      }
      print(lines);
    }
  }

  /** On a thread of its own, so that a blocked reader can't outlast the limit. */
  private static void printTraffic(TrafficReport traffic, Optional<Duration> limit) {
    CompletableFuture<Void> printing =
        CompletableFuture.runAsync(
            () -> {
              print(traffic.lines());
              traffic.warnings().forEach(JmpirunCommand::say);
            });
    limit.ifPresent(
        time -> printing.completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS));
    printing.join();
  }

  private static void print(List<String> lines) {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(StartupReport.PREFIX).append(line).append('\n'));
    System.out.print(text);
    System.out.flush();
  }
}
