package org.jmpirun.tuning.file;

/**
 * Which algorithm a collective uses.
 *
 * @param ranks the communicator's size
 * @param bytes per rank; for alltoall, per pair of ranks
 * @param segment bytes sent at a time, or 0 for the algorithm's own choice
 * @param fanout chains that leave the root, or 0 for the algorithm's own choice
 */
public record Rule(
    TunedCollective collective,
    Range ranks,
    Range bytes,
    String algorithm,
    long segment,
    long fanout) {
  /** The algorithm that leaves the choice to the library. */
  public static final String DEFAULT = "default";

  public Rule(TunedCollective collective, Range ranks, Range bytes, String algorithm) {
    this(collective, ranks, bytes, algorithm, 0, 0);
  }

  public Rule withBytes(Range other) {
    return new Rule(collective, ranks, other, algorithm, segment, fanout);
  }

  public Rule withRanks(Range other) {
    return new Rule(collective, other, bytes, algorithm, segment, fanout);
  }

  public boolean isDefault() {
    return algorithm.equals(DEFAULT);
  }

  public boolean hasOptions() {
    return segment != 0 || fanout != 0;
  }

  /** What follows {@code rule =} in a file. */
  public String text() {
    return (ranks + " " + bytes + " " + algorithm)
        + (segment == 0 ? "" : " segment=" + Sizes.format(segment))
        + (fanout == 0 ? "" : " fanout=" + fanout);
  }

  @Override
  public String toString() {
    return "[" + collective + "] " + text();
  }

  // Written out, since linking the generated pair would slow every launch.
  @Override
  public boolean equals(Object other) {
    return other instanceof Rule that
        && collective == that.collective
        && text().equals(that.text());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }
}
