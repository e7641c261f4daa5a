package org.jmpirun.launcher.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.Topology;

class PlacerPropertiesTest {
  private static final List<Topology> MACHINES =
      List.of(Job.SMT, Job.TWO_SOCKETS, Job.machine("package:3 numa:2 core:3 pu:4"));

  @Property(seed = "1")
  void ranksThatFitGetAllowedCpusOfTheirOwn(
      @ForAll("hosts") List<Topology> hosts,
      @ForAll("mappings") String mapBy,
      @ForAll LauncherStyle style,
      @ForAll @IntRange(min = 1, max = 100) int percentOfCores) {
    int cores = hosts.stream().mapToInt(Topology::allowedCores).sum();
    int ranks = Math.ceilDiv(cores * percentOfCores, 100);

    Placement placement = job(hosts).like(style).n(ranks).mapBy(mapBy).bindTo("core").place();

    assertThat(placement.notices()).isEmpty();
    assertThat(Arrays.stream(placement.world().ranksByHost()).flatMapToInt(IntStream::of).sorted())
        .containsExactlyElementsOf(IntStream.range(0, ranks).boxed().toList());
    for (HostPlacement host : placement.hosts()) {
      assertThat(host.oversubscribed()).isFalse();
      assertThat(host.pins()).noneMatch(pin -> pin.cpus().isEmpty());
      assertThat(host.pins().stream().flatMap(pin -> pin.cpus().stream()))
          .doesNotHaveDuplicates()
          .isSubsetOf(hosts.get(host.allocationIndex()).allowedCpus());
    }
  }

  @Property(seed = "1")
  void aPinnedRankIsAtLeastAsWideAsAsked(
      @ForAll("hosts") List<Topology> hosts,
      @ForAll("mappings") String mapBy,
      @ForAll @IntRange(min = 1, max = 6) int width,
      @ForAll @IntRange(min = 1, max = 30) int ranks) {
    Placement placement =
        job(hosts).n(ranks).mapBy(mapBy).cpusPerRank(width).oversubscribe().place();

    for (HostPlacement host : placement.hosts()) {
      assertThat(host.pins())
          .allMatch(
              pin -> host.oversubscribed() ? pin.cpus().isEmpty() : pin.cpus().size() >= width);
      assertThat(host.pins().stream().flatMap(pin -> pin.cpus().stream())).doesNotHaveDuplicates();
    }
  }

  @Property(seed = "1", tries = 3000)
  void anyValueIsPlacedOrRefused(
      @ForAll("hosts") List<Topology> hosts,
      @ForAll("settings") String setting,
      @ForAll("values") String value,
      @ForAll @IntRange(min = 1, max = 20) int ranks) {
    Job job = job(hosts).n(ranks);
    switch (setting) {
      case "--map-by" -> job.mapBy(value);
      case "--bind-to" -> job.bindTo(value);
      default -> job.env(setting, value);
    }
    try {
      assertThat(job.place().world().size()).isEqualTo(ranks);
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).endsWith(".");
    }
  }

  @Property(seed = "1", tries = 300)
  void rankingMovesNoRankAndKeepsEachProgramsPlaces(
      @ForAll("hosts") List<Topology> hosts,
      @ForAll("mappings") String mapBy,
      @ForAll("rankings") String rankBy,
      @ForAll @IntRange(min = 1, max = 12) int first,
      @ForAll @IntRange(min = 1, max = 12) int second) {
    List<String> mapped = job(hosts).n(first).n(second).mapBy(mapBy).places();
    List<String> ranked = job(hosts).n(first).n(second).mapBy(mapBy).rankBy(rankBy).places();
    assertThat(ranked).containsExactlyInAnyOrderElementsOf(mapped);
    assertThat(ranked.subList(0, first))
        .containsExactlyInAnyOrderElementsOf(mapped.subList(0, first));
  }

  @Provide
  Arbitrary<String> rankings() {
    return Arbitraries.of("slot", "node", "fill", "span", "core", "socket", "numa:span");
  }

  @Provide
  Arbitrary<List<Topology>> hosts() {
    return Arbitraries.of(MACHINES)
        .flatMap(
            machine ->
                Arbitraries.subsetOf(machine.allowedCpus())
                    .ofMinSize(1)
                    .map(cpuset -> new Topology(machine.cpus(), List.copyOf(cpuset), true)))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> mappings() {
    return Arbitraries.of(":corecpus", "slot", "node", "core", "socket", "numa", "socket:span");
  }

  @Provide
  Arbitrary<String> settings() {
    return Arbitraries.of(
        "--map-by", "--bind-to", "I_MPI_PIN_DOMAIN", "I_MPI_PIN_PROCESSOR_LIST", "I_MPI_PIN_ORDER");
  }

  @Provide
  Arbitrary<String> values() {
    String words =
        "ppr:2 ppr:2147483647 ppr socket numa core hwthread node none auto omp all allsocks scatter"
            + " pe-list=0-1 pe-list= ordered user rr file=x report map=spread pe=2 pe=2147483647 0 1 3 0-3 - , [ ] [] [1,f] 99999999999 \u0663";
    return Arbitraries.of(words.split(" "))
        .list()
        .ofMaxSize(3)
        .map(parts -> String.join(":", parts));
  }

  private static Job job(List<Topology> hosts) {
    Job job = new Job();
    for (int i = 0; i < hosts.size(); i++) {
      job.and(hosts.get(i), "h" + i);
    }
    return job;
  }
}
