package org.jmpirun.launcher.profile;

/** A job's ranks in groups of consecutive ones, few enough for a chart to show each. */
record RankGroups(int ranks) {
  private static final int MOST_GROUPS = 128;

  int ranksPerGroup() {
    return Math.ceilDiv(ranks, MOST_GROUPS);
  }

  int count() {
    return Math.ceilDiv(ranks, ranksPerGroup());
  }

  int groupOf(int rank) {
    return rank / ranksPerGroup();
  }

  int firstRank(int group) {
    return group * ranksPerGroup();
  }

  String name(int group) {
    int last = Math.min(ranks, firstRank(group + 1)) - 1;
    return last == firstRank(group) ? "rank " + last : "ranks " + firstRank(group) + "-" + last;
  }

  /** How many groups apart an axis's labels are. */
  int labelStep() {
    return Math.ceilDiv(count(), 16);
  }
}
