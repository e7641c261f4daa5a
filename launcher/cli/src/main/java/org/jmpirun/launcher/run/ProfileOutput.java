package org.jmpirun.launcher.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE_HTML;
import static org.jmpirun.launcher.options.ReportOptions.PROFILE_JSON;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.job.JobResult;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.LaunchPlan;
import org.jmpirun.launcher.profile.JobProfile;
import org.jmpirun.launcher.profile.ProfileJson;
import org.jmpirun.launcher.profile.ProfilePage;
import org.jmpirun.launcher.profile.ProfileSummary;

/** Prints and saves a job's profile, as the options ask. */
final class ProfileOutput {
  private interface Format {
    void write(JobProfile profile, Writer out) throws IOException;
  }

  private final Settings settings;

  /** Refuses a file that can't be written now, rather than after a long job. */
  ProfileOutput(Settings settings) {
    this.settings = settings;
    check(PROFILE_JSON);
    check(PROFILE_HTML);
    Optional<Path> json = settings.get(PROFILE_JSON).map(ProfileOutput::absolute);
    if (json.isPresent() && json.equals(settings.get(PROFILE_HTML).map(ProfileOutput::absolute))) {
      throw Refusal.badInput(
          "--profile-json and --profile-html both name "
              + json.get()
              + ". Give each its own file.");
    }
  }

  /** Returns the exit code, which is the job's unless that succeeded and a file was not saved. */
  int deliver(LaunchPlan plan, JobResult result) {
    if (result.profiles().isEmpty() && result.exitCode() != ExitCode.SUCCESS) {
      LaunchReport.printWithin(
          result.outputLimit(),
          () -> JmpirunCommand.say("there is no profile, since no MPI call had been recorded."));
      return result.exitCode();
    }
    JobProfile profile = JobProfile.of(plan, result);
    List<String> failures = new ArrayList<>();
    save(PROFILE_JSON, profile, ProfileJson::write).ifPresent(failures::add);
    save(PROFILE_HTML, profile, ProfilePage::write).ifPresent(failures::add);
    List<String> lines = new ArrayList<>(failures);
    lines.addAll(
        settings.isOn(PROFILE) || !failures.isEmpty()
            ? ProfileSummary.lines(profile)
            : ProfileSummary.gaps(profile));
    LaunchReport.printWithin(result.outputLimit(), () -> lines.forEach(JmpirunCommand::say));
    return failures.isEmpty() || result.exitCode() != ExitCode.SUCCESS
        ? result.exitCode()
        : ExitCode.LAUNCH_FAILED;
  }

  private void check(Option<Path> option) {
    Optional<Path> file = settings.get(option).map(ProfileOutput::absolute);
    if (file.isEmpty()) {
      return;
    }
    Path folder = file.get().resolveSibling("");
    boolean writable =
        Files.exists(file.get())
            ? !Files.isDirectory(file.get()) && Files.isWritable(file.get())
            : Files.isDirectory(folder) && Files.isWritable(folder);
    if (!writable) {
      throw settings
          .setting(option)
          .orElseThrow()
          .refusal("a file that you can write, in a folder that exists");
    }
  }

  /** Writes in place, so that the file may be a pipe or /dev/stdout. Returns why that failed. */
  private Optional<String> save(Option<Path> option, JobProfile profile, Format format) {
    Optional<Path> file = settings.get(option);
    if (file.isEmpty()) {
      return Optional.empty();
    }
    // Unlike Files.newBufferedWriter, this takes an argument that is not UTF-8.
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file.get()), UTF_8))) {
      format.write(profile, out);
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of("cannot write " + file.get() + ": " + IoFailures.reason(e) + ".");
    }
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
  }
}
