package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jmpirun.e2e.support.MpiLibrary;

/** A launch that the grammar is still writing, and the dice that it writes with. */
final class Draft {
  private static final int LAUNCHES_FOR_ONE_WITH_CARDS = 13;

  final MpiLibrary peer;
  final Machine machine;
  final List<String> options = new ArrayList<>();
  final Map<String, String> variables = new TreeMap<>();
  final Map<String, String> files = new TreeMap<>();
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  int exitCode;

  private final RandomGenerator random;

  Draft(long seed, int number) {
    random = new SplittableRandom(seed * 1_000_003 + number);
    peer = MpiLibrary.values()[number % MpiLibrary.values().length];
    machine =
        number % LAUNCHES_FOR_ONE_WITH_CARDS == 2
            ? Machine.CARDS
            : chance(55)
                ? Machine.REAL
                : pick(Machine.WORKSTATION, Machine.TWO_SOCKETS, Machine.XEON, Machine.EPYC);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int between(int least, int most) {
    return random.nextInt(least, Math.max(least, most) + 1);
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> T pickFrom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** Applies one of these productions. */
  void oneOf(Runnable... productions) {
    pick(productions).run();
  }

  /** Adds an option for the whole job, in one of the spellings that {@code |} joins. */
  void option(String spellings, Object... values) {
    options.addAll(words(spellings, values));
  }

  List<String> words(String spellings, Object... values) {
    List<String> words = new ArrayList<>(List.of(pick(spellings.split("\\|"))));
    List.of(values).forEach(value -> words.add(value.toString()));
    return words;
  }

  void variable(String name, Object value) {
    variables.put(name, value.toString());
  }

  /** Adds lines to a file, and returns its path. */
  String file(String path, List<String> lines) {
    files.merge(path, String.join("\n", lines) + "\n", String::concat);
    return path;
  }
}
