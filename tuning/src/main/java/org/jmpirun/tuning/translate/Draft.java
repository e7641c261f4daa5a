package org.jmpirun.tuning.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Hazard;

/** A {@link Translation} in the making. */
final class Draft {
  private final Target target;
  private final Set<String> inForce = new LinkedHashSet<>();
  private final List<String> caveats = new ArrayList<>();
  private final List<String> dropped = new ArrayList<>();
  private final List<Hazard> leftOut = new ArrayList<>();
  private final List<String> leftOutSettings = new ArrayList<>();
  private final List<String> cures = new ArrayList<>();
  private final Set<Rule> curing = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Assumption> reliesOn = EnumSet.noneOf(Assumption.class);
  private final Map<String, String> variables = new TreeMap<>();
  private Optional<String> openMpiRules = Optional.empty();

  Draft(Target target) {
    this.target = target;
  }

  Target target() {
    return target;
  }

  /** Whether the user set one of the variables; if so, notes that ours is dropped. */
  boolean yieldsToUser(Object ours, List<String> names) {
    Optional<String> set = userSetting(names);
    set.ifPresent(name -> dropped.add(ours + " gives way to your " + name));
    return set.isPresent();
  }

  /** The first of these variables that the user set. */
  Optional<String> userSetting(List<String> names) {
    return names.stream().filter(target.userVariables()::containsKey).findFirst();
  }

  void inForce(String setting) {
    inForce.add(setting);
  }

  /** Notes something that the ranks get against one of the library's faults. */
  void cure(Object settingOrRule, LibraryFault fault) {
    cures.add(settingOrRule + ": in " + target.library() + ", " + fault.fault());
  }

  /** Marks a rule as a cure's, so that nothing is said of it as if it were the file's. */
  Rule curing(Rule rule) {
    curing.add(rule);
    return rule;
  }

  boolean isFromFile(Rule rule) {
    return !curing.contains(rule);
  }

  void inForce(Rule rule) {
    if (!isFromFile(rule)) {
      return;
    }
    inForce.add(rule.toString());
    target.hazard(rule).flatMap(Hazard::promise).ifPresent(reliesOn::add);
  }

  void leaveOut(String setting, LibraryFault fault) {
    leftOutSettings.add(setting);
    caveat(setting + " is left out: " + fault.fault());
  }

  void leaveOut(Hazard hazard) {
    leftOut.add(hazard);
  }

  void cannotExpress(Object ours, String reason) {
    caveat(ours + " is not applied: " + target.library() + " " + reason);
  }

  void caveat(String text) {
    caveats.add(text);
  }

  void set(String variable, String value) {
    variables.put(variable, value);
  }

  void openMpiRules(String text) {
    openMpiRules = Optional.of(text);
  }

  Translation finish() {
    return new Translation(
        List.copyOf(inForce),
        List.copyOf(caveats),
        List.copyOf(dropped),
        List.copyOf(leftOut),
        List.copyOf(leftOutSettings),
        List.copyOf(cures),
        Collections.unmodifiableSet(reliesOn),
        Collections.unmodifiableMap(variables),
        openMpiRules);
  }
}
