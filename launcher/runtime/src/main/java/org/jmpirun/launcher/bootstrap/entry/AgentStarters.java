package org.jmpirun.launcher.bootstrap.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.AgentCommand;
import org.jmpirun.launcher.bootstrap.AgentStarter;
import org.jmpirun.launcher.bootstrap.BootstrapSettings;
import org.jmpirun.launcher.bootstrap.BootstrapSettings.Kind;
import org.jmpirun.launcher.bootstrap.LauncherPrograms;
import org.jmpirun.launcher.bootstrap.RemoteShell;
import org.jmpirun.launcher.bootstrap.ssh.JschConfigs;
import org.jmpirun.launcher.bootstrap.ssh.JschShell;
import org.jmpirun.launcher.bootstrap.ssh.LocalShell;
import org.jmpirun.launcher.bootstrap.ssh.OpenSshShell;
import org.jmpirun.launcher.bootstrap.ssh.ProgramShell;
import org.jmpirun.launcher.bootstrap.ssh.SchedulerShell;
import org.jmpirun.launcher.bootstrap.ssh.ShellStarter;
import org.jmpirun.launcher.bootstrap.task.TaskStarter;
import org.jmpirun.launcher.scheduler.Scheduler;
import org.jmpirun.launcher.scheduler.TaskLauncher;

/** Picks the way to start agents on other hosts, from the settings and the environment. */
final class AgentStarters {
  private final BootstrapSettings settings;
  private final Map<String, String> environment;
  private final LauncherPrograms programs;

  AgentStarters(BootstrapSettings settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = environment;
    programs = new LauncherPrograms(settings, environment);
  }

  /** What the user chose, else the job's scheduler where it can start tasks, else SSH. */
  Kind kind(Optional<Scheduler> scheduler) {
    Optional<TaskLauncher> launcher =
        scheduler.flatMap(Scheduler::taskLauncher).filter(l -> l.canStartTasks(environment));
    Optional<String> file = launcher.flatMap(programs::fileOf);
    if (file.isEmpty()) {
      return settings.kind().orElse(Kind.Shell.SSH);
    }
    Kind tasks = new Kind.Tasks(scheduler.orElseThrow());
    if (settings.program().isPresent()) {
      // Job scripts name pbs_tmrsh and its like as the program of the bootstrap rsh or ssh.
      return settings.kind().filter(kind -> kind == Kind.Shell.LOCAL).orElse(tasks);
    }
    return settings
        .kind()
        .orElseGet(
            () ->
                launcher.orElseThrow().isDefault(file.get(), environment) ? tasks : Kind.Shell.SSH);
  }

  AgentStarter of(Kind kind) throws IOException {
    if (kind instanceof Kind.Tasks tasks) {
      return through(tasks.scheduler());
    }
    if (kind instanceof Kind.Unsupported unsupported) {
      throw unsupported.refusal();
    }
    return switch ((Kind.Shell) kind) {
      case LOCAL -> through(new LocalShell(environment));
      case SSH -> through(settings.program().isPresent() ? programShell() : jschShell());
      case OPENSSH -> through(programShell());
      case RSH ->
          programs.wouldRun("rsh")
              ? through(new ProgramShell(programs.command("rsh"), environment))
              : of(Kind.Shell.SSH);
    };
  }

  private AgentStarter through(RemoteShell shell) {
    return new ShellStarter(
        shell, AgentCommand.of(settings, environment), environment, settings.reachTimeout());
  }

  private AgentStarter through(Scheduler scheduler) {
    TaskLauncher launcher = scheduler.taskLauncher().orElseThrow();
    String name = scheduler.names().getFirst();
    if (!launcher.canStartTasks(environment)) {
      throw Refusal.cannotLaunch(
          "--bootstrap %s works only inside a job, and that job's variables are not set. Submit"
                  .formatted(name)
              + " this as a job, or use --bootstrap ssh.");
    }
    List<String> words = new ArrayList<>(programs.command(launcher));
    if (launcher instanceof TaskLauncher.WithCallback callback) {
      return new TaskStarter(name, callback, words, settings, environment);
    }
    List<String> options = ((TaskLauncher.WithStreams) launcher).options();
    words.removeAll(options);
    words.addAll(options);
    return through(new SchedulerShell(name, words, environment));
  }

  private RemoteShell programShell() {
    return programs.wouldRun("ssh")
        ? openSsh()
        : new ProgramShell(programs.command("ssh"), environment);
  }

  private RemoteShell jschShell() throws IOException {
    if (programs.wouldRun("ssh")) {
      OpenSshShell program = openSsh();
      return new JschShell(
          program.configs(), Optional.of(program), settings.reachTimeout(), environment);
    }
    return new JschShell(
        new JschConfigs(sshConfig(), programs.arguments()),
        Optional.empty(),
        settings.reachTimeout(),
        environment);
  }

  private OpenSshShell openSsh() {
    List<String> words = new ArrayList<>(programs.command("ssh"));
    sshConfig().ifPresent(file -> words.addAll(List.of("-F", file.toString())));
    return new OpenSshShell(words, settings.reachTimeout(), environment);
  }

  private Optional<Path> sshConfig() {
    Optional<Path> file = settings.sshConfig();
    if (file.isPresent() && (!Files.isReadable(file.get()) || Files.isDirectory(file.get()))) {
      throw Refusal.badInput("cannot read --ssh-config " + file.get() + ". Check the path.");
    }
    return file;
  }
}
