package org.jmpirun.launcher.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class SlowLinksTest {
  private static final int NOMINAL = 100_000;

  /** Every link among hosts with one-letter names; those that pass the test get the figures. */
  private static List<String> problems(
      String hosts, Predicate<String> odd, double latency, double megabits) {
    return new SlowLinks(links(hosts, odd, latency, megabits), Map.of()).problems(NOMINAL);
  }

  private static List<MeasuredLink> links(
      String hosts, Predicate<String> odd, double latency, double megabits) {
    List<MeasuredLink> links = new ArrayList<>();
    for (String from : hosts.split("", 0)) {
      for (String to : hosts.replace(from, "").split("", 0)) {
        links.add(
            odd.test(from + to)
                ? new MeasuredLink(from, to, latency, megabits)
                : new MeasuredLink(from, to, 1.2, 95_000));
      }
    }
    return links;
  }

  @Test
  void ordinarySpreadIsNoProblem() {
    assertThat(problems("abcd", link -> link.contains("b"), 2.5, 70_000)).isEmpty();
  }

  @Test
  void aHostIsNamedOnceEvenIfItIsSlowInOneDirectionAndInMostLinks() {
    assertThat(problems("abc", link -> link.startsWith("b"), 1.2, 24_000))
        .singleElement()
        .asString()
        .startsWith("host b is slow")
        .contains("24.0 Gbit/s, against 1.2 us, 95.0 Gbit/s");
  }

  @Test
  void highLatencyAloneMakesAHostSlow() {
    assertThat(problems("abcd", link -> link.contains("d"), 30, 95_000))
        .singleElement()
        .asString()
        .startsWith("host d");
  }

  @Test
  void oneLuckyLinkBlamesNoHost() {
    assertThat(problems("abc", "ab"::equals, 0.1, 95_000))
        .singleElement()
        .asString()
        .startsWith("links vary widely, but no host stands out");
  }

  @Test
  void oneSlowPairBlamesNeitherHost() {
    assertThat(problems("abcd", "ac"::equals, 1.2, 800))
        .singleElement()
        .asString()
        .startsWith("the link from a to c is slow (1.2 us, 800.0 Mbit/s");
  }

  @Test
  void theSwitchesAreBlamedOnlyIfBothEndsHadTheirCpus() {
    List<MeasuredLink> links = links("abcd", "ac"::equals, 1.2, 800);
    assertThat(new SlowLinks(links, Map.of("a", 0.02, "b", 0.9)).problems(NOMINAL).getFirst())
        .endsWith("Check the switches between them.");
    assertThat(new SlowLinks(links, Map.of("a", 0.02, "c", 0.5)).problems(NOMINAL).getFirst())
        .contains("The CPUs of c are busy: a rank waited for one 50% of the time")
        .doesNotContain("switches");
  }

  @Test
  void twoHostsAreHeldAgainstTheNominalRate() {
    assertThat(problems("ab", _ -> true, 1.2, 940))
        .singleElement()
        .asString()
        .contains("940.0 Mbit/s of their nominal 100 Gbit/s");
  }
}
