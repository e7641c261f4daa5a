package org.jmpirun.launcher.compat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;

/** Turns the items of Open MPI 5's {@code --runtime-options} into flags. */
final class RuntimeOptions {
  /** Each is the flag of the same name, with the same value. */
  private static final List<String> WITH_VALUE =
      List.of("exec-agent", "max-restarts", "spawn-timeout", "timeout");

  /** What each stands for when it is true. */
  private static final Map<String, String> SWITCHES =
      Map.of(
          "continuous", "--keep-going",
          "default-exec-agent", "--exec-agent=",
          "donotlaunch", "--dry-run",
          "recoverable", "--keep-going",
          "stop-in-app", "--stop-in-app",
          "stop-in-init", "--stop-in-init",
          "stop-on-exec", "--stop-on-exec");

  private static final List<String> OTHERS =
      List.of("abort-nonzero-status", "error-nonzero-status", "output-proctable");

  /**
   * They ask for what jmpirun always does (autorestart: given max-restarts), or for less talk from
   * the other launcher.
   */
  private static final List<String> HARMLESS =
      List.of(
          "aggregate-help-messages",
          "autorestart",
          "fwd-environment",
          "get-stack-traces",
          "notifyerrors",
          "report-child-jobs-separately",
          "report-state-on-timeout",
          "show-progress");

  private RuntimeOptions() {}

  static List<String> flags(String typed, String list) {
    List<String> names =
        Stream.of(WITH_VALUE, SWITCHES.keySet(), OTHERS, HARMLESS)
            .flatMap(Collection::stream)
            .sorted()
            .toList();
    List<String> flags = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String word = StringUtils.substringBefore(item, '=').strip().toLowerCase(Locale.ROOT);
      String name =
          Spelling.unabbreviated(word, names)
              .orElseThrow(
                  () ->
                      Refusal.badInput(
                          "%s has no item \"%s\". Use %s."
                              .formatted(typed, word, String.join(", ", names))));
      Optional<String> value =
          Optional.of(item)
              .filter(text -> text.contains("="))
              .map(text -> StringUtils.substringAfter(text, '='));
      flag(name, value, typed + " " + name).ifPresent(flags::add);
    }
    return flags;
  }

  private static Optional<String> flag(String name, Optional<String> value, String typed) {
    if (WITH_VALUE.contains(name)) {
      return Optional.of(
          "--"
              + name
              + "="
              + value.orElseThrow(() -> Refusal.badInput(typed + " needs = and a value.")));
    }
    if (name.equals("output-proctable")) {
      return Optional.of("--show-ranks");
    }
    boolean on = Switches.isOn(value.orElse("true"), typed);
    if (name.endsWith("-nonzero-status")) {
      return Optional.of("--ignore-exit-codes=" + !on);
    }
    return Optional.ofNullable(SWITCHES.get(name)).filter(_ -> on);
  }
}
