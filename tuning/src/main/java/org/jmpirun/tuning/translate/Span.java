package org.jmpirun.tuning.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jmpirun.tuning.file.Rule;

/** What one collective's rules come to, from one size of communicator up to the next span's. */
record Span(int firstRanks, List<Band> bands) {

  /** Covers every size from 2 to the job's, in order. */
  static List<Span> of(List<Rule> rules, int jobRanks) {
    TreeSet<Long> edges = new TreeSet<>(List.of(2L, jobRanks + 1L));
    for (Rule rule : rules) {
      edges.add(rule.ranks().first());
      edges.add(Math.min(rule.ranks().last(), jobRanks) + 1);
    }
    List<Span> spans = new ArrayList<>();
    long first = 2;
    for (long next : edges.subSet(2L, false, jobRanks + 1L, true)) {
      spans.add(new Span((int) first, Band.of(rules, first)));
      first = next;
    }
    return spans;
  }
}
