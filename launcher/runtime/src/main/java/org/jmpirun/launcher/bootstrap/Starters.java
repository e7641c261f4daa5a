package org.jmpirun.launcher.bootstrap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.bootstrap.BootstrapSettings.Kind;
import org.jmpirun.launcher.hosts.Allocation.Scheduler;

/** Picks the way to start agents on other hosts, from the settings and the environment. */
final class Starters {
  private final BootstrapSettings settings;
  private final Map<String, String> environment;
  private final Programs programs;

  Starters(BootstrapSettings settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = environment;
    programs = new Programs(settings, environment);
  }

  Starter choose(Optional<Scheduler> scheduler) throws IOException {
    return switch (settings.kind().orElseGet(() -> defaultKind(scheduler))) {
      case LOCAL -> through(new LocalShell(environment));
      case SSH -> through(settings.program().isPresent() ? programShell() : jschShell());
      case OPENSSH -> through(programShell());
      case LSF -> through(TaskLauncher.BLAUNCH);
      case SLURM -> through(TaskLauncher.SRUN);
    };
  }

  private Kind defaultKind(Optional<Scheduler> scheduler) {
    // CSM systems have LSF's variables, but start tasks their own way.
    if (isUsable(TaskLauncher.BLAUNCH)
        && !environment.containsKey("CSM_ALLOCATION_ID")
        && scheduler.equals(Optional.of(Scheduler.LSF))) {
      return Kind.LSF;
    }
    return isUsable(TaskLauncher.SRUN) && scheduler.equals(Optional.of(Scheduler.SLURM))
        ? Kind.SLURM
        : Kind.SSH;
  }

  private boolean isUsable(TaskLauncher launcher) {
    return environment.containsKey(launcher.jobVariable()) && programs.wouldRun(launcher.program());
  }

  private Starter through(RemoteShell shell) {
    return new ShellStarter(shell, AgentCommand.of(settings, environment), settings.reachTimeout());
  }

  private Starter through(TaskLauncher launcher) {
    if (!environment.containsKey(launcher.jobVariable())) {
      throw Refusal.cannotLaunch(
          "--bootstrap %s works only inside a job, and %s is not set. Submit this as a job, or use"
                  .formatted(launcher.bootstrap(), launcher.jobVariable())
              + " --bootstrap ssh.");
    }
    return new SchedulerStarter(
        launcher, programs.command(launcher.program()), settings, environment);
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
        new ParsedConfigs(sshConfig()), Optional.empty(), settings.reachTimeout(), environment);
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
