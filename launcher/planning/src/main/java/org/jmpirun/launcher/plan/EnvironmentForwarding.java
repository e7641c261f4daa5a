package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.launcher.scheduler.HostVariables;

/** Which of the user's variables travel to the other hosts. */
public final class EnvironmentForwarding {
  /** These describe one host or one login, and each host has its own. */
  private static final Set<String> HOST_SPECIFIC =
      Set.of(
          "_",
          "HOME",
          "USER",
          "LOGNAME",
          "MAIL",
          "SHELL",
          "SHLVL",
          "PWD",
          "OLDPWD",
          "HOST",
          "HOSTNAME",
          "HOSTTYPE",
          "MACHTYPE",
          "DISPLAY",
          "XAUTHORITY",
          "KRB5CCNAME",
          "TMPDIR",
          "DBUS_SESSION_BUS_ADDRESS",
          "XDG_RUNTIME_DIR");

  private static final List<String> HOST_SPECIFIC_PREFIXES = List.of("SSH_", "XDG_SESSION_");

  private EnvironmentForwarding() {}

  /**
   * The variables to lay over each agent's own.
   *
   * @param choice {@code all}, {@code none}, or names joined by commas
   * @param exported what options set; these always travel
   */
  public static Map<String, String> select(
      String choice, Map<String, String> environment, Map<String, String> exported) {
    Map<String, String> forwarded = new TreeMap<>(environment);
    if (choice.equalsIgnoreCase("all")) {
      forwarded.keySet().removeIf(EnvironmentForwarding::isHostSpecific);
      forwarded.keySet().removeAll(HostVariables.in(environment));
    } else {
      forwarded.keySet().retainAll(List.of(StringUtils.split(choice, ", ")));
    }
    forwarded.putAll(exported);
    return forwarded;
  }

  /** The user's variables that ranks must not see, though a local agent has them. */
  public static List<String> withheld(
      Map<String, String> environment, Map<String, String> forwarded) {
    Set<String> schedulers = HostVariables.in(environment);
    return environment.keySet().stream()
        .filter(name -> !forwarded.containsKey(name) && !isHostSpecific(name))
        .filter(
            name ->
                !name.equals("PATH")
                    && !schedulers.contains(name)
                    && !HostVariables.DEVICE_MASKS.contains(name))
        .toList();
  }

  /** A pattern is a name, or the start of names and a star. */
  public static boolean matches(String pattern, String name) {
    return pattern.endsWith("*")
        ? name.startsWith(pattern.substring(0, pattern.length() - 1))
        : name.equals(pattern);
  }

  private static boolean isHostSpecific(String name) {
    return HOST_SPECIFIC.contains(name)
        || HOST_SPECIFIC_PREFIXES.stream().anyMatch(name::startsWith);
  }
}
