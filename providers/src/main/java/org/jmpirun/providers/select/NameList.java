package org.jmpirun.providers.select;

import java.util.List;
import java.util.stream.Stream;
import org.jmpirun.providers.ProviderRequest;

/** A list as Open MPI and UCX write it: {@code a,b} allows only those, {@code ^a,b} all others. */
record NameList(boolean excluding, List<String> names) {
  static NameList parse(String text) {
    boolean excluding = text.startsWith("^");
    return new NameList(
        excluding,
        Stream.of(text.substring(excluding ? 1 : 0).split(",", -1))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList());
  }

  /** The list in a variable; one that is unset allows everything. */
  static NameList of(ProviderRequest request, String variable) {
    return parse(request.variable(variable).filter(value -> !value.equals("all")).orElse("^"));
  }

  boolean allows(String name) {
    return names.contains(name) != excluding;
  }

  /** Whether it asks for the name outright, rather than merely leaving it in. */
  boolean asksFor(String name) {
    return !excluding && names.contains(name);
  }
}
