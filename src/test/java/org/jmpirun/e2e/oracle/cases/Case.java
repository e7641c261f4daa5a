package org.jmpirun.e2e.oracle.cases;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * One point of the matrix. Its name, such as {@code call=BCAST,ranks=3,...}, holds every choice, so
 * it can be run alone, and edited to reduce a failure.
 */
public final class Case {
  private final Map<String, String> choices = new LinkedHashMap<>();

  public static Case parse(String name) {
    Case parsed = new Case();
    for (String choice : name.split(",", -1)) {
      String[] parts = choice.split("=", 2);
      parsed.with(parts[0], parts[1]);
    }
    return parsed;
  }

  Case with(String axis, Object value) {
    choices.put(axis, value.toString());
    return this;
  }

  public boolean has(String axis) {
    return choices.containsKey(axis);
  }

  public <E extends Enum<E>> E choice(String axis, Class<E> values) {
    return Enum.valueOf(values, text(axis));
  }

  public int number(String axis) {
    return Integer.parseInt(text(axis));
  }

  /** Whether the case has this axis, and it is true. */
  public boolean is(String axis) {
    return Boolean.parseBoolean(choices.get(axis));
  }

  public String text(String axis) {
    return Objects.requireNonNull(choices.get(axis), () -> "the case lacks " + axis + "=");
  }

  @Override
  public String toString() {
    return choices.entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
  }
}
