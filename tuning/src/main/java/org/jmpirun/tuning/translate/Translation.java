package org.jmpirun.tuning.translate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.Transport;
import org.jmpirun.tuning.file.TuningFile;
import org.jmpirun.tuning.safety.Assumption;
import org.jmpirun.tuning.safety.Cure;
import org.jmpirun.tuning.safety.Hazard;

/**
 * What a tuning file becomes for one library and job.
 *
 * @param inForce the rules and settings that apply
 * @param caveats what the library can't express, and side effects of what it can
 * @param dropped what gave way to the user's own settings
 * @param leftOut the rules that would break a legal program, each with the reason
 * @param leftOutSettings the transport settings that would; the caveats give the reasons
 * @param cures the settings and rules against the library's own faults, each with the reason
 * @param reliesOn the promises without which a rule in force would have been left out
 * @param openMpiRules the text of the file that {@link #OPEN_MPI_RULES_VARIABLE} must name
 */
public record Translation(
    List<String> inForce,
    List<String> caveats,
    List<String> dropped,
    List<Hazard> leftOut,
    List<String> leftOutSettings,
    List<String> cures,
    Set<Assumption> reliesOn,
    Map<String, String> variables,
    Optional<String> openMpiRules) {
  public static final String OPEN_MPI_RULES_VARIABLE = "OMPI_MCA_coll_tuned_dynamic_rules_filename";

  public static final Translation NOTHING =
      new Translation(
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Set.of(),
          Map.of(),
          Optional.empty());

  /** What the file alone comes to. */
  public static Translation of(TuningFile file, Target target) {
    return of(file.rules(), file.transports(), List.of(), target);
  }

  public static Translation of(
      List<Rule> rules, List<Transport> transports, List<Cure> cures, Target target) {
    Draft draft = new Draft(target);
    for (Cure cure : cures) {
      new TreeMap<>(cure.fault().settings())
          .forEach(
              (name, value) -> {
                if (!target.userVariables().containsKey(name)) {
                  draft.set(name, value);
                  draft.cure(name + "=" + value, cure.fault());
                }
              });
    }
    Dialect.of(target).translate(rules, cures, draft);
    TransportSettings.translate(transports, draft);
    return draft.finish();
  }

  /** The same tuning, with more variables and rules that cure other libraries. */
  public Translation withSettings(Map<String, String> all, Optional<String> rules) {
    return new Translation(
        inForce, caveats, dropped, leftOut, leftOutSettings, cures, reliesOn, all, rules);
  }
}
