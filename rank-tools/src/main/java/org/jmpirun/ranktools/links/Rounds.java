package org.jmpirun.ranktools.links;

/** A round-robin tournament: in each round every host has at most one partner. */
public final class Rounds {
  /** Enough for every pair of 16 hosts, and to tell a slow host from a slow link among more. */
  private static final int MOST = 15;

  private Rounds() {}

  public static int count(int hosts) {
    return Math.min(seats(hosts), MOST);
  }

  /** The host itself where it sits the round out. */
  static int partner(int host, int round, int hosts) {
    int seats = seats(hosts);
    // Two hosts meet where their numbers add up to twice the round's pivot. With an even number of
    // hosts the last has no seat, and meets the pivot, which would otherwise meet itself.
    int pivot = (int) ((long) round * seats / count(hosts));
    if (host == seats) {
      return pivot;
    }
    return host == pivot && hosts > seats ? seats : Math.floorMod(2 * pivot - host, seats);
  }

  /** The largest odd number of hosts. */
  private static int seats(int hosts) {
    return hosts % 2 == 0 ? hosts - 1 : hosts;
  }
}
