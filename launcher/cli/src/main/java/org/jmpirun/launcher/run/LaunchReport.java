package org.jmpirun.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jmpirun.launcher.options.ReportOptions.DEBUG;
import static org.jmpirun.launcher.options.ReportOptions.JSON;
import static org.jmpirun.launcher.options.ReportOptions.SHOW_RANKS;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.launcher.compat.Variables;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.report.PlanJson;
import org.jmpirun.launcher.report.RankTable;
import org.jmpirun.launcher.report.StartupReport;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.providers.select.TrafficReport;

/** What jmpirun prints about a job, besides the job's own output. */
final class LaunchReport {
  private final Settings settings;
  private final LaunchTimings timings;
  private final StartupReport report;
  private boolean started;

  /** Gives the plan's notices at once. */
  LaunchReport(Launch launch, Settings settings, LaunchTimings timings) {
    this.settings = settings;
    this.timings = timings;
    report =
        new StartupReport(
            launch.plan(),
            launch.bootstrap(),
            ReportedSettings.lines(settings, tell(launch.plan())),
            ReportedSettings.tuneOptions(settings));
  }

  void printDryRun() throws IOException {
    if (settings.isOn(JSON)) {
      PlanJson.write(report.plan(), new BufferedWriter(new OutputStreamWriter(System.out, UTF_8)));
    } else {
      printStart(StartupReport.EVERYTHING, Optional.empty());
    }
  }

  void onEvent(JobEvent event) {
    if (event instanceof JobEvent.Started start && !started) {
      started = true;
      timings.finished("ranks");
      if (report.plan().request().survey().sysroot().isPresent()) {
        JmpirunCommand.say(Requests.SYSROOT + " is set, so this job was planned for a saved host.");
      }
      printStart(settings.get(DEBUG).orElse(0), Optional.of(start.pidOfRank()));
    }
  }

  void printEnd(JobResult result) {
    if (report.plan().hosts().size() > 1 && !result.portBytes().isEmpty()) {
      printTraffic(
          TrafficReport.of(report.plan().provider(), result.portBytes()), result.outputLimit());
    }
  }

  /** Gives the notices, and returns the harmless variables, which only the report names. */
  private List<String> tell(LaunchPlan plan) {
    boolean onIntel = plan.mpi().filter(mpi -> mpi.family() == Family.INTEL).isPresent();
    Variables.Review review = Variables.review(settings.environment(), onIntel);
    settings.notices().forEach(JmpirunCommand::say);
    review.warnings().forEach(JmpirunCommand::say);
    plan.notices().forEach(JmpirunCommand::say);
    return review.harmless();
  }

  private void printStart(int detail, Optional<int[]> pids) {
    if (settings.isOn(SHOW_RANKS) || report.plan().request().placer().asksForReport()) {
      RankTable.lines(report.plan(), pids).forEach(JmpirunCommand::say);
    }
    if (detail > 0) {
      List<String> lines = new ArrayList<>(report.lines(detail, pids));
      if (detail >= StartupReport.EVERYTHING) {
        lines.add(timings.line());
      }
      print(lines);
    }
  }

  private static void printTraffic(TrafficReport traffic, Optional<Duration> limit) {
    printWithin(
        limit,
        () -> {
          print(traffic.lines());
          traffic.warnings().forEach(JmpirunCommand::say);
        });
  }

  /** On a thread of its own, so that a blocked reader can't outlast the limit. */
  static void printWithin(Optional<Duration> limit, Runnable printer) {
    CompletableFuture<Void> printing = CompletableFuture.runAsync(printer);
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
