package org.jmpirun.tuning.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.tuning.file.TuningFile.Origin;

/**
 * A file that jmpitune wrote before its files had the library in their names. It holds nothing for
 * numbers of ranks that were not searched, so the shipped tuning has to be laid beneath it.
 *
 * @param searched the sizes of job that it speaks for, even by holding nothing
 */
public record OldSearchFile(TuningFile content, Range searched) {
  /**
   * Such as "2 ranks on a (skx), Open MPI 4.1.4, shared memory, 2026-12-25". Today's files say
   * "other numbers of ranks" where they hold the earlier tuning.
   */
  private static final Pattern DESCRIPTION =
      Pattern.compile(
          "(?:Picked by the time of a program, )?(\\d{1,9}) ranks on .+ \\(\\S+\\), "
              + "(?!.*other numbers of ranks).+");

  public static Optional<OldSearchFile> of(TuningFile file) {
    if (file.origin() != Origin.MEASURED || file.library().isEmpty()) {
      return Optional.empty();
    }
    Matcher description = DESCRIPTION.matcher(file.description());
    return description.matches()
        ? Optional.of(new OldSearchFile(file, Range.near(Integer.parseInt(description.group(1)))))
        : Optional.empty();
  }

  /** Its own content, and the other's for the numbers of ranks that it has no word on. */
  public TuningFile over(TuningFile shipped) {
    List<Rule> rules = new ArrayList<>(content.rules());
    List<Transport> transports = new ArrayList<>(content.transports());
    for (Range gap : gaps()) {
      shipped.rules().forEach(r -> r.ranks().overlap(gap).map(r::withRanks).ifPresent(rules::add));
      shipped
          .transports()
          .forEach(t -> t.ranks().overlap(gap).map(t::withRanks).ifPresent(transports::add));
    }
    rules.sort(Comparator.comparing(Rule::collective));
    Map<String, Map<String, String>> gpu = new LinkedHashMap<>(shipped.gpu());
    gpu.putAll(content.gpu());
    return new TuningFile(
        content.origin(),
        content.description(),
        content.library(),
        content.assumeCommutative(),
        rules,
        transports,
        gpu);
  }

  private List<Range> gaps() {
    List<Range> covered = new ArrayList<>(List.of(searched));
    Stream.concat(
            content.rules().stream().map(Rule::ranks),
            content.transports().stream().map(Transport::ranks))
        .forEach(covered::add);
    covered.sort(Comparator.comparingLong(Range::first));
    List<Range> gaps = new ArrayList<>();
    long last = 0;
    for (Range range : covered) {
      if (range.first() - 1 > last) {
        gaps.add(new Range(last + 1, range.first() - 1));
      }
      last = Math.max(last, range.last());
    }
    if (last < Range.ENDLESS) {
      gaps.add(new Range(last + 1, Range.ENDLESS));
    }
    return gaps;
  }
}
