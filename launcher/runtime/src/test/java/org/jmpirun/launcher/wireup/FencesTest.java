package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jmpirun.launcher.model.RankId;
import org.junit.jupiter.api.Test;

class FencesTest {
  private static final int ROUNDS = 3;
  private static final FenceGroup EVERYONE =
      new FenceGroup("fence", List.of(new RankId(0, RankId.ALL)));

  private record Entry(int host, FenceGroup group) {}

  @Property(seed = "1")
  void eachRoundOfEachGroupReachesItsHostsOnceAllHaveEntered(
      @ForAll @Size(min = 1, max = 12) List<@IntRange(max = 4) Integer> layout, @ForAll long seed) {
    Random random = new Random(seed);
    RecordingOutbox outbox = new RecordingOutbox();
    Exchange exchange =
        new Exchange(RecordingOutbox.world(layout.stream().mapToInt(h -> h).toArray()), outbox);
    List<RankId> some =
        random
            .ints(3, 0, layout.size())
            .sorted()
            .distinct()
            .mapToObj(r -> new RankId(0, r))
            .toList();
    List<Integer> theirs = some.stream().map(id -> layout.get(id.rank())).distinct().toList();
    Map<FenceGroup, List<Integer>> hostsOf =
        Map.of(
            EVERYONE,
            layout.stream().distinct().toList(),
            new FenceGroup("fence", some),
            theirs,
            new FenceGroup("other", some),
            theirs);

    Map<Entry, Integer> entered = new HashMap<>();
    for (Entry entry : inAnyOrder(hostsOf, random)) {
      int round = entered.merge(entry, 1, Integer::sum) - 1;
      exchange.receive(entry.host, new ToHead.Fence(entry.group, data(entry.host, round)));
      int complete =
          hostsOf.get(entry.group).stream()
              .mapToInt(host -> entered.getOrDefault(new Entry(host, entry.group), 0))
              .min()
              .orElseThrow();
      assertThat(results(outbox, entry.group)).hasSize(complete);
    }

    hostsOf.forEach((group, hosts) -> assertRounds(results(outbox, group), hosts));
    assertThat(outbox.sent)
        .extracting(sent -> ((ToHost.Gathered) sent.message()).serial())
        .doesNotHaveDuplicates();
  }

  @Test
  void aLargeResultGoesOutOnceInPartsWithNoCopyMade() {
    int hosts = 1024;
    RecordingOutbox outbox = new RecordingOutbox();
    Exchange exchange =
        new Exchange(RecordingOutbox.world(IntStream.range(0, hosts).toArray()), outbox);
    byte[] data = new byte[64 << 10];
    for (int host = 0; host < hosts; host++) {
      exchange.receive(host, new ToHead.Fence(EVERYONE, data));
    }

    List<ToHost.Gathered> parts = outbox.to(7).stream().map(ToHost.Gathered.class::cast).toList();
    assertThat(outbox.sent).hasSize(hosts * data.length / Fences.PART_BYTES).hasSameSizeAs(parts);
    assertThat(parts).filteredOn(ToHost.Gathered::last).containsExactly(parts.getLast());
    assertThat(parts.stream().flatMap(part -> part.data().stream()))
        .hasSize(hosts)
        .allSatisfy(each -> assertThat(each).isSameAs(data));
  }

  private static List<Entry> inAnyOrder(Map<FenceGroup, List<Integer>> hostsOf, Random random) {
    List<Entry> entries = new ArrayList<>();
    hostsOf.entrySet().stream()
        .sorted(Map.Entry.comparingByKey((a, b) -> a.toString().compareTo(b.toString())))
        .forEach(
            group ->
                group
                    .getValue()
                    .forEach(
                        host ->
                            entries.addAll(
                                Collections.nCopies(ROUNDS, new Entry(host, group.getKey())))));
    Collections.shuffle(entries, random);
    return entries;
  }

  private static void assertRounds(List<RecordingOutbox.Sent> results, List<Integer> hosts) {
    assertThat(results).hasSize(ROUNDS);
    for (int i = 0; i < ROUNDS; i++) {
      int round = i;
      assertThat(results.get(round).hosts().stream()).containsExactlyInAnyOrderElementsOf(hosts);
      assertThat(((ToHost.Gathered) results.get(round).message()).data())
          .containsExactlyInAnyOrderElementsOf(hosts.stream().map(h -> data(h, round)).toList());
    }
  }

  private static List<RecordingOutbox.Sent> results(RecordingOutbox outbox, FenceGroup group) {
    return outbox.sent.stream()
        .filter(sent -> ((ToHost.Gathered) sent.message()).group().equals(group))
        .toList();
  }

  private static byte[] data(int host, int round) {
    return new byte[] {(byte) host, (byte) round};
  }
}
