package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.ReportOptions.DEBUG;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.Bootstrap;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.job.Cluster;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.job.JobSettings;
import org.jmpirun.launcher.job.console.JobConsole;
import org.jmpirun.launcher.job.model.JobEvent;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.JobLayout;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.plan.LaunchRequest;
import org.jmpirun.launcher.plan.Planner;
import org.jmpirun.launcher.report.LaunchTimings;
import org.jmpirun.launcher.report.StartupReport;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.tuning.DiskStore;
import org.jmpirun.tuning.Tuning;

/**
 * The launcher as a library: a planned job, with an agent waiting on each of its hosts. Closing it
 * ends them. A JVM can run only one job with ranks on its own host.
 */
public final class Launch implements AutoCloseable {
  private final Cluster cluster;
  private final List<HostSurvey> surveys;
  private final JobSettings job;
  private final String bootstrap;
  private LaunchPlan plan;

  private Launch(
      Cluster cluster,
      List<HostSurvey> surveys,
      LaunchPlan plan,
      JobSettings job,
      String bootstrap) {
    this.cluster = cluster;
    this.surveys = surveys;
    this.plan = plan;
    this.job = job;
    this.bootstrap = bootstrap;
  }

  /** Reaches the hosts, surveys them and decides. No rank starts yet. */
  public static Launch prepare(
      Settings settings, List<Segment> programs, LaunchTimings timings, Consumer<String> notices) {
    Allocation allocation = JobHosts.allocation(settings, programs);
    LaunchRequest request = Requests.of(settings, allocation, programs, notices);
    boolean countPortBytes =
        settings.get(DEBUG).orElse(0) >= StartupReport.PORTS && request.survey().severalHosts();
    JobSettings job = JobSettingsReader.jobSettings(settings, programs, countPortBytes);
    Bootstrap bootstrap = JobHosts.bootstrap(settings, allocation);
    timings.finished("options");
    Cluster cluster = JobHosts.connect(settings, allocation, bootstrap);
    try {
      timings.finished("agents");
      List<HostSurvey> surveys = survey(cluster, request);
      timings.finished("survey");
      LaunchPlan plan = decide(Planner.layOut(request, surveys));
      JobSettingsReader.checkStdin(settings, plan.world().size());
      if (job.onFailure().ulfm()) {
        UlfmSupport.require(plan);
      }
      timings.finished("plan");
      return new Launch(cluster, surveys, plan, job, bootstrap.describe());
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public LaunchPlan plan() {
    return plan;
  }

  /** Runs the job to its end. */
  public JobResult run(JobConsole console, Consumer<JobEvent> listener) {
    return cluster.run(plan.hosts(), job, console, listener, this::replan);
  }

  @Override
  public void close() {
    cluster.close();
  }

  /** How the hosts were reached. */
  String bootstrap() {
    return bootstrap;
  }

  private List<HostPlan> replan(Set<String> lostHosts) {
    plan = decide(Planner.layOutWithout(lostHosts, plan, surveys));
    return plan.hosts();
  }

  private static LaunchPlan decide(JobLayout layout) {
    DiskStore files = new DiskStore(Installation.current());
    return Planner.plan(
        layout, Tuning.decide(layout.request().tuning(), layout.tuningJob(), files));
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
}
