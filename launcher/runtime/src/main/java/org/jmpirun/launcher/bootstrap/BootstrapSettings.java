package org.jmpirun.launcher.bootstrap;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jmpirun.base.Refusal;

/**
 * What the user said about starting agents.
 *
 * @param kind empty where the environment decides
 * @param program the program to use instead of ssh, blaunch or srun, perhaps with arguments
 * @param programArguments more arguments for it, parted by blanks
 * @param prefix where jmpirun is installed on the other hosts
 * @param java the value of {@code --java}, which may suit the agents too
 * @param iface the interface name or subnet that agents call back on
 * @param reachTimeout how long a host may take to answer
 */
public record BootstrapSettings(
    Optional<Kind> kind,
    Optional<Path> sshConfig,
    Optional<String> program,
    Optional<String> programArguments,
    Optional<String> prefix,
    Optional<String> java,
    Optional<String> iface,
    Duration reachTimeout) {

  /** With start-up and the message, an unreachable host is named within ten seconds. */
  public static final Duration DEFAULT_REACH_TIMEOUT = Duration.ofSeconds(8);

  /** The values of {@code --bootstrap}. */
  public enum Kind {
    LOCAL,
    SSH,
    OPENSSH,
    LSF,
    SLURM;

    /** Takes Hydra's names too. Empty where the name leaves the choice open. */
    public static Optional<Kind> parse(String name) {
      return switch (name.strip().toLowerCase(Locale.ROOT)) {
        case "local", "fork" -> Optional.of(LOCAL);
        case "ssh", "pbs", "pbsdsh", "sge" -> Optional.of(SSH);
        case "openssh" -> Optional.of(OPENSSH);
        case "lsf", "blaunch" -> Optional.of(LSF);
        case "slurm", "srun" -> Optional.of(SLURM);
        case "", "user" -> Optional.empty();
        default ->
            throw Refusal.badInput(
                "there is no bootstrap \""
                    + name
                    + "\". Use one of local, ssh, openssh, lsf and slurm, or name a remote shell with"
                    + " --ssh-command.");
      };
    }
  }
}
