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

  AgentStarter choose(Optional<Scheduler> scheduler) throws IOException {
    Kind kind = settings.kind().orElseGet(() -> defaultKind(scheduler));
    if (kind instanceof Kind.Tasks tasks) {
      return through(tasks.scheduler());
    }
    return through(
        switch ((Kind.Shell) kind) {
          case LOCAL -> new LocalShell(environment);
          case SSH -> settings.program().isPresent() ? programShell() : jschShell();
          case OPENSSH -> programShell();
        });
  }

  private Kind defaultKind(Optional<Scheduler> scheduler) {
    return scheduler.flatMap(Scheduler::taskLauncher).filter(this::isUsable).isPresent()
        ? new Kind.Tasks(scheduler.get())
        : Kind.Shell.SSH;
  }

  private boolean isUsable(TaskLauncher launcher) {
    return environment.containsKey(launcher.jobVariable())
        && launcher.isDefault(environment)
        && programs.wouldRun(launcher.program());
  }

  private AgentStarter through(RemoteShell shell) {
    return new ShellStarter(shell, AgentCommand.of(settings, environment), settings.reachTimeout());
  }

  private AgentStarter through(Scheduler scheduler) {
    TaskLauncher launcher = scheduler.taskLauncher().orElseThrow();
    if (!environment.containsKey(launcher.jobVariable())) {
      throw Refusal.cannotLaunch(
          "--bootstrap %s works only inside a job, and %s is not set. Submit this as a job, or use"
                  .formatted(scheduler.names().getFirst(), launcher.jobVariable())
              + " --bootstrap ssh.");
    }
    return new TaskStarter(scheduler, programs.command(launcher.program()), settings, environment);
  }

  private RemoteShell programShell() {
    return programs.wouldRun("ssh")
        ? openSsh()
        : new ProgramShell(programs.command("ssh"), environment);
  }

  private RemoteShell jschShell() throws IOException {
    if (programs.wouldRun("ssh") || settings.programArguments().isPresent()) {
      OpenSshShell program = openSsh();
      return new JschShell(
          program.configs(), Optional.of(program), settings.reachTimeout(), environment);
    }
    return new JschShell(
        new JschConfigs(sshConfig()), Optional.empty(), settings.reachTimeout(), environment);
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
