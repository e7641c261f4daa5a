package org.jmpirun.tuning.file;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.jmpirun.base.IniFile;

/** Tuning files and rules for tests. */
public final class TuningFiles {
  private TuningFiles() {}

  public static TuningFile parse(String text) {
    return new TuningFileParser(IniFile.parse(text, "f")).parse();
  }

  /** Overlapping rules, with algorithms that every version of Open MPI and Intel MPI has. */
  public static Arbitrary<List<Rule>> allreduceRules() {
    Arbitrary<String> algorithms =
        Arbitraries.of("reduce_bcast", "rabenseifner", "recursive_doubling", Rule.DEFAULT);
    return Combinators.combine(ranges(9), ranges(3000), algorithms)
        .as(
            (ranks, bytes, algorithm) ->
                new Rule(TunedCollective.ALLREDUCE, ranks, bytes, algorithm))
        .list()
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  /** Any rules that a file can hold, safe or not. */
  public static Arbitrary<List<Rule>> anyRules() {
    return Arbitraries.of(TunedCollective.class).flatMap(TuningFiles::ruleFor).list().ofMaxSize(8);
  }

  private static Arbitrary<Rule> ruleFor(TunedCollective collective) {
    Arbitrary<Range> all = Arbitraries.just(Range.ANY);
    return Combinators.combine(
            Arbitraries.oneOf(all, Arbitraries.just(new Range(2, 2)), ranges(9)),
            collective == TunedCollective.BARRIER ? all : Arbitraries.oneOf(all, ranges(3000)),
            Arbitraries.oneOf(
                Arbitraries.of(collective.algorithms()), Arbitraries.just(Rule.DEFAULT)),
            Arbitraries.of(0L, 1024L))
        .as((ranks, bytes, name, segment) -> new Rule(collective, ranks, bytes, name, segment, 0));
  }

  private static Arbitrary<Range> ranges(int most) {
    Arbitrary<Long> numbers = Arbitraries.longs().between(0, most);
    return Combinators.combine(numbers, numbers, Arbitraries.of(true, false))
        .as((first, width, endless) -> new Range(first, endless ? Range.ENDLESS : first + width));
  }
}
