package org.jmpirun.launcher.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Options that the help lists under one heading, and that a command takes all or none of. */
public final class OptionGroup {
  private final String heading;
  private final List<Option<?>> options = new ArrayList<>();

  /** A command's own options have an empty heading. */
  public OptionGroup(String heading) {
    this.heading = heading;
  }

  public static List<Option<?>> optionsOf(List<OptionGroup> groups) {
    List<Option<?>> all = new ArrayList<>();
    groups.forEach(group -> all.addAll(group.options));
    return Collections.unmodifiableList(all);
  }

  /**
   * Declares an option.
   *
   * @param syntax its names, of which a short one comes first, then a label for each word of its
   *     value, as in {@code -n --np N}. A label that ends in three dots takes the rest of the
   *     command line.
   */
  public <T> Option<T> add(String syntax, ValueType<T> type, String help) {
    Option<T> option = new Option<>(syntax, type, help);
    options.add(option);
    return option;
  }

  public String heading() {
    return heading;
  }

  public List<Option<?>> options() {
    return Collections.unmodifiableList(options);
  }
}
