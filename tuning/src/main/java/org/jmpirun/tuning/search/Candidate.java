package org.jmpirun.tuning.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jmpirun.tuning.file.Range;
import org.jmpirun.tuning.file.Rule;
import org.jmpirun.tuning.file.Transport;
import org.jmpirun.tuning.file.TuningFile;

/** Rules and transport settings to try. As in a file, the first that applies wins. */
public record Candidate(List<Rule> rules, List<Transport> transports) {
  public static final Candidate NOTHING = new Candidate(List.of(), List.of());

  /** The value that takes a setting back to the library's own. It never reaches a file. */
  static final String UNSET = "default";

  public static Candidate of(TuningFile file) {
    return new Candidate(file.rules(), file.transports());
  }

  static Candidate ofRules(List<Rule> rules) {
    return new Candidate(rules, List.of());
  }

  public boolean isEmpty() {
    return equals(NOTHING);
  }

  /** This, and then what it doesn't hide of the other. */
  public Candidate over(Candidate beneath) {
    List<Rule> allRules = new ArrayList<>(rules);
    beneath.rules.stream().filter(rule -> !hides(rule)).forEach(allRules::add);
    List<Transport> allTransports = new ArrayList<>(transports);
    for (Transport lower : beneath.transports) {
      keep(lower, key -> !hides(lower, key)).forEach(allTransports::add);
    }
    return new Candidate(allRules, allTransports);
  }

  /** The part that is about these numbers of ranks. */
  public Candidate within(Range ranks) {
    return new Candidate(
        rules.stream().flatMap(r -> r.ranks().overlap(ranks).map(r::withRanks).stream()).toList(),
        transports.stream()
            .flatMap(t -> t.ranks().overlap(ranks).map(t::withRanks).stream())
            .toList());
  }

  public Candidate withoutUnset() {
    return new Candidate(
        rules,
        transports.stream()
            .flatMap(t -> keep(t, key -> !UNSET.equals(t.settings().get(key))))
            .toList());
  }

  @Override
  public String toString() {
    Stream<String> settings =
        transports.stream()
            .flatMap(transport -> transport.settings().entrySet().stream())
            .map(setting -> setting.getKey() + " = " + setting.getValue());
    return String.join(", ", Stream.concat(settings, rules.stream().map(Rule::toString)).toList());
  }

  private boolean hides(Rule lower) {
    return rules.stream()
        .anyMatch(
            rule ->
                rule.collective() == lower.collective()
                    && rule.ranks().contains(lower.ranks())
                    && rule.bytes().contains(lower.bytes()));
  }

  private boolean hides(Transport lower, String key) {
    return transports.stream()
        .anyMatch(
            own ->
                own.layer() == lower.layer()
                    && own.ranks().contains(lower.ranks())
                    && own.settings().containsKey(key));
  }

  /** The section with just these keys, unless that leaves none. */
  private static Stream<Transport> keep(Transport section, Predicate<String> keys) {
    Map<String, String> kept = new LinkedHashMap<>(section.settings());
    kept.keySet().removeIf(keys.negate());
    return kept.isEmpty()
        ? Stream.empty()
        : Stream.of(new Transport(section.layer(), section.ranks(), kept));
  }
}
