package org.jmpirun.ranktools.links;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RoundsTest {
  @Property
  void partnersAreMutualAndNeverRepeatAndSmallClustersMeetInFull(
      @ForAll @IntRange(min = 2, max = 100) int hosts) {
    for (int host = 0; host < hosts; host++) {
      Set<Integer> met = new HashSet<>();
      for (int round = 0; round < Rounds.count(hosts); round++) {
        int partner = Rounds.partner(host, round, hosts);
        assertThat(Rounds.partner(partner, round, hosts)).isEqualTo(host);
        assertThat(partner).isBetween(0, hosts - 1);
        assertThat(met.add(partner)).isTrue();
      }
      met.remove(host);
      assertThat(met).hasSizeGreaterThanOrEqualTo(Math.min(hosts - 1, 14));
    }
  }
}
