package org.jmpirun.launcher.options;

import java.util.Map;
import java.util.Optional;

/**
 * A variable that an option sets.
 *
 * @param value empty to pass on the value that the user's environment has
 */
public record VariableAssignment(String name, Optional<String> value) {
  public void applyTo(Map<String, String> variables, Map<String, String> inherited) {
    value
        .or(() -> Optional.ofNullable(inherited.get(name)))
        .ifPresent(text -> variables.put(name, text));
  }
}
