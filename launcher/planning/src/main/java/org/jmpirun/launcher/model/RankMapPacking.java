package org.jmpirun.launcher.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.GzippedRecords;
import org.jspecify.annotations.Nullable;

/**
 * A rank map's form on the wire. Every host gets the map, so any cost for each name grows as the
 * square of the hosts. Names that count up are therefore left out, the rest is compressed, and the
 * work is done once for all hosts: 10,000 numbered hosts take under 100 bytes.
 */
final class RankMapPacking {
  /** A name is absent where it is the {@link #successor} of the one before. */
  private record Content(List<Optional<String>> names, List<RankMap.Block> blocks) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Packed(RankMap map, byte[] bytes) {}

  private static volatile @Nullable Packed latest;

  private RankMapPacking() {}

  @SuppressWarnings("ReferenceEquality") // Comparing the names would take as long as packing them.
  static byte[] pack(RankMap map) {
    Packed known = latest;
    if (known == null || known.map != map) {
      known = new Packed(map, GzippedRecords.encode(Content.class, contentOf(map)));
      latest = known;
    }
    return known.bytes;
  }

  static RankMap unpack(byte[] bytes) {
    Packed known = latest;
    if (known == null || !Arrays.equals(known.bytes, bytes)) {
      known = new Packed(mapOf(GzippedRecords.decode(Content.class, bytes).orElseThrow()), bytes);
      latest = known;
    }
    return known.map;
  }

  private static Content contentOf(RankMap map) {
    List<Optional<String>> names = new ArrayList<>();
    String previous = "";
    for (String name : map.hosts()) {
      names.add(name.equals(successor(previous)) ? Optional.empty() : Optional.of(name));
      previous = name;
    }
    return new Content(names, map.blocks());
  }

  private static RankMap mapOf(Content content) {
    List<String> hosts = new ArrayList<>();
    String previous = "";
    for (Optional<String> name : content.names) {
      previous = name.isPresent() ? name.get() : successor(previous);
      hosts.add(previous);
    }
    return new RankMap(List.copyOf(hosts), content.blocks);
  }

  /** Adds one to the last number before the domain: n009.ib0 gives n010.ib0, and n99 gives n100. */
  private static String successor(String name) {
    int dot = name.indexOf('.');
    // An IPv4 address counts at its end.
    int at = (dot < 0 || isDigit(name, 0) ? name.length() : dot) - 1;
    while (at >= 0 && !isDigit(name, at)) {
      at--;
    }
    StringBuilder next = new StringBuilder(name);
    for (; at >= 0 && name.charAt(at) == '9'; at--) {
      next.setCharAt(at, '0');
    }
    if (at >= 0 && isDigit(name, at)) {
      next.setCharAt(at, (char) (name.charAt(at) + 1));
    } else {
      next.insert(at + 1, '1');
    }
    return next.toString();
  }

  private static boolean isDigit(String name, int index) {
    return name.charAt(index) >= '0' && name.charAt(index) <= '9';
  }
}
