package org.jmpirun.launcher.options;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.launcher.plan.EnvironmentForwarding;

/** What an option does to the job's variables. */
@FunctionalInterface
public interface VariableAssignment {
  /** The variables that it sets, given the present ones. */
  Map<String, String> over(Map<String, String> present);

  /** {@code NAME=VALUE}, or {@code NAME} or {@code PREFIX*} to pass on the present values. */
  static VariableAssignment exported(Setting setting) {
    String[] pair = setting.text().split("=", 2);
    String name = pair[0];
    if (name.isEmpty()) {
      throw setting.refusal("NAME or NAME=VALUE");
    }
    return present -> {
      if (pair.length == 2) {
        return Map.of(name, pair[1]);
      }
      Map<String, String> named = new TreeMap<>(present);
      named.keySet().removeIf(other -> !EnvironmentForwarding.matches(name, other));
      return named;
    };
  }

  static VariableAssignment mcaParameter(Setting setting) {
    GivenParameter parameter = GivenParameter.of(setting);
    return _ -> Map.of("OMPI_MCA_" + parameter.name(), parameter.value());
  }

  static VariableAssignment appended(Setting setting) {
    return extended(setting, false);
  }

  static VariableAssignment prepended(Setting setting) {
    return extended(setting, true);
  }

  private static VariableAssignment extended(Setting setting, boolean atStart) {
    Matcher parts =
        Pattern.compile("(?s)([^=\\[\\s]+)(?:\\[(.)])?[= \t](.*)").matcher(setting.text());
    if (!parts.matches()) {
      throw setting.refusal("a name such as PATH or FLAGS[,] and a value");
    }
    String name = parts.group(1);
    String separator = Objects.requireNonNullElse(parts.group(2), ":");
    String more = parts.group(3);
    return present -> {
      String old = present.getOrDefault(name, "");
      if (old.isEmpty()) {
        return Map.of(name, more);
      }
      return Map.of(name, atStart ? more + separator + old : old + separator + more);
    };
  }
}
