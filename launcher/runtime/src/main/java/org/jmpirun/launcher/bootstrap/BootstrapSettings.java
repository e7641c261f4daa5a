package org.jmpirun.launcher.bootstrap;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.scheduler.Scheduler;

/**
 * What the user said about starting agents.
 *
 * @param kind empty where the environment decides
 * @param program the program to use instead of ssh or the task launcher, perhaps with arguments
 * @param programArguments more arguments for it, separated by blanks
 * @param argumentsAreForSsh whether they came from a setting that no task launcher is meant to get
 * @param prefix where jmpirun is installed on the other hosts
 * @param java the value of {@code --java}, which may suit the agents too
 * @param iface the interface name or subnet that agents call back on
 * @param callbackPorts the range of ports that agents may call back on, as the user wrote it
 * @param reachTimeout how long a host may take to answer
 */
public record BootstrapSettings(
    Optional<Kind> kind,
    Optional<Path> sshConfig,
    Optional<String> program,
    Optional<String> programArguments,
    boolean argumentsAreForSsh,
    Optional<String> prefix,
    Optional<String> java,
    Optional<String> iface,
    Optional<String> callbackPorts,
    Duration reachTimeout) {

  /** With start-up and the message, an unreachable host is named within ten seconds. */
  public static final Duration DEFAULT_REACH_TIMEOUT = Duration.ofSeconds(8);

  /** A value of {@code --bootstrap}. */
  public sealed interface Kind {
    /** A way that needs no scheduler. */
    enum Shell implements Kind {
      LOCAL,
      SSH,
      OPENSSH,
      RSH
    }

    /** Through the task launcher of a scheduler that has one. */
    record Tasks(Scheduler scheduler) implements Kind {}

    /** One of Hydra's that we lack. It matters only once another host is to be started. */
    record Unsupported(String name) implements Kind {
      public Refusal refusal() {
        return unknown(name);
      }
    }

    /** The values to offer in help and messages. */
    static List<String> names() {
      List<String> names = new ArrayList<>(List.of("local", "ssh", "openssh"));
      Scheduler.all().stream()
          .filter(scheduler -> scheduler.taskLauncher().isPresent())
          .forEach(scheduler -> names.add(scheduler.names().getFirst()));
      return names;
    }

    /** Takes Hydra's names too. Empty where the name leaves the choice open. */
    static Optional<Kind> parse(String name) {
      String word = name.strip().toLowerCase(Locale.ROOT);
      return switch (word) {
        case "local", "fork" -> Optional.of(Shell.LOCAL);
        // pdsh only runs ssh on many hosts at once.
        case "ssh", "pdsh" -> Optional.of(Shell.SSH);
        case "rsh" -> Optional.of(Shell.RSH);
        case "ll", "cobalt", "manual", "persist", "jmi", "pals" ->
            Optional.of(new Unsupported(word));
        case "openssh" -> Optional.of(Shell.OPENSSH);
        case "", "user" -> Optional.empty();
        default -> {
          Scheduler named =
              Scheduler.all().stream()
                  .filter(scheduler -> scheduler.names().contains(word))
                  .findFirst()
                  .orElseThrow(() -> unknown(name));
          yield Optional.of(new Tasks(named));
        }
      };
    }

    private static Refusal unknown(String name) {
      List<String> names = names();
      String last = names.removeLast();
      return Refusal.badInput(
          "there is no bootstrap \"%s\". Use one of %s and %s, or name a remote shell with --ssh-command."
              .formatted(name, String.join(", ", names), last));
    }
  }
}
