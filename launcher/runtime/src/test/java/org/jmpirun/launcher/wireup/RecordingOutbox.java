package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jmpirun.launcher.model.RankMap;

/** Keeps all that an exchange says. */
final class RecordingOutbox implements Exchange.Outbox {
  record Sent(BitSet hosts, ToHost message) {}

  final List<Sent> sent = new ArrayList<>();
  final Map<Integer, RankMap> worlds = new HashMap<>();
  final List<Integer> failedWorlds = new ArrayList<>();
  final StringBuilder log = new StringBuilder();

  /** A world on the hosts h0, h1 and so on. */
  static RankMap world(int... hostOfRank) {
    int last = IntStream.of(hostOfRank).max().orElseThrow();
    return RankMap.of(IntStream.rangeClosed(0, last).mapToObj(i -> "h" + i).toList(), hostOfRank);
  }

  List<ToHost> to(int host) {
    return sent.stream().filter(each -> each.hosts.get(host)).map(Sent::message).toList();
  }

  @Override
  public void send(BitSet hosts, ToHost message) {
    sent.add(new Sent(hosts, message));
  }

  @Override
  public void worldAdded(int world, RankMap map) {
    worlds.put(world, map);
  }

  @Override
  public void worldFailed(int world) {
    failedWorlds.add(world);
  }

  @Override
  public void log(String text) {
    log.append(text);
  }
}
