package org.jmpirun.launcher.gpus;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.LocalDevice;
import org.jmpirun.launcher.topology.Topology;

/**
 * Intel MPI's GPU pinning: the {@code I_MPI_OFFLOAD_*} variables that share a host's Intel GPUs
 * among its ranks, as its manual has them. A cell is a tile, or a whole GPU.
 */
public final class IntelGpuPinning {
  private static final String MASK = "ZE_AFFINITY_MASK";

  private final Map<String, String> environment;
  private final List<LocalDevice> tiles;

  /** The tiles of each cell on the GPUs that {@code I_MPI_OFFLOAD_DEVICES} leaves. */
  private final List<List<LocalDevice>> cells;

  private IntelGpuPinning(Map<String, String> environment, List<LocalDevice> tiles) {
    this.environment = environment;
    this.tiles = tiles;
    String cell = word(environment, "I_MPI_OFFLOAD_CELL");
    if (!List.of("", "tile", "device").contains(cell)) {
      throw refusal("I_MPI_OFFLOAD_CELL", "tile or device");
    }
    List<List<LocalDevice>> gpus =
        List.copyOf(
            tiles.stream()
                .collect(
                    Collectors.groupingBy(
                        tile -> gpuOf(tile), LinkedHashMap::new, Collectors.toList()))
                .values());
    List<List<LocalDevice>> chosen = listed("I_MPI_OFFLOAD_DEVICES", gpus).orElse(gpus);
    cells =
        cell.equals("device")
            ? chosen
            : chosen.stream().flatMap(List::stream).map(List::of).toList();
  }

  /** As in Intel MPI, a mask of the user's own turns it off. */
  public static boolean isOn(Map<String, String> environment) {
    String pin = word(environment, "I_MPI_OFFLOAD_PIN");
    String setting = pin.isEmpty() ? word(environment, "I_MPI_OFFLOAD") : pin;
    return !List.of("", "0", "off", "no", "disable", "false").contains(setting)
        && !word(environment, "I_MPI_OFFLOAD_TOPOLIB").equals("none")
        && !environment.containsKey(MASK);
  }

  /**
   * Each local rank's variables. They are empty on a host without Intel GPUs.
   *
   * @param rankCpus none for a rank that is unpinned
   */
  public static List<Map<String, String>> variables(
      Map<String, String> environment, Topology topology, List<List<Integer>> rankCpus) {
    List<LocalDevice> tiles = topology.devices(LocalDevice.Kind.INTEL_GPU_TILE);
    if (tiles.isEmpty() || !isOn(environment)) {
      return Collections.nCopies(rankCpus.size(), Map.of());
    }
    IntelGpuPinning pinning = new IntelGpuPinning(environment, tiles);
    return pinning.assign(rankCpus).stream().map(own -> Map.of(MASK, pinning.mask(own))).toList();
  }

  private List<List<LocalDevice>> assign(List<List<Integer>> rankCpus) {
    return masks()
        .or(() -> listed("I_MPI_OFFLOAD_CELL_LIST", cells))
        .or(() -> listed("I_MPI_OFFLOAD_DEVICE_LIST", cells))
        .map(
            given ->
                IntStream.range(0, rankCpus.size())
                    .mapToObj(rank -> given.get(rank % given.size()))
                    .toList())
        .orElseGet(() -> shared(rankCpus));
  }

  /** Ranks share the cells next to them, provided that no rank and no cell is then left over. */
  private List<List<LocalDevice>> shared(List<List<Integer>> rankCpus) {
    List<List<List<LocalDevice>>> near =
        rankCpus.stream()
            .map(
                cpus ->
                    cells.stream()
                        .filter(cell -> !Collections.disjoint(cell.getFirst().cpus(), cpus))
                        .toList())
            .toList();
    List<List<LocalDevice>> reached = near.stream().distinct().flatMap(List::stream).toList();
    boolean partition =
        !near.contains(List.of()) && reached.size() == cells.size() && reached.containsAll(cells);
    List<List<List<LocalDevice>>> pools =
        partition ? near : Collections.nCopies(near.size(), cells);
    List<List<LocalDevice>> assigned = new ArrayList<>();
    for (List<List<LocalDevice>> pool : pools) {
      int place = Collections.frequency(pools.subList(0, assigned.size()), pool);
      assigned.add(share(pool, place, Collections.frequency(pools, pool)));
    }
    return assigned;
  }

  private List<LocalDevice> share(List<List<LocalDevice>> pool, int place, int ranks) {
    OptionalInt size = domainSize();
    int first = size.isPresent() ? place * size.getAsInt() : place * pool.size() / ranks;
    int count = size.orElse(Math.max(1, (place + 1) * pool.size() / ranks - first));
    return IntStream.range(0, Math.min(count, pool.size()))
        .mapToObj(i -> pool.get((first + i) % pool.size()))
        .flatMap(List::stream)
        .toList();
  }

  private OptionalInt domainSize() {
    String text = word(environment, "I_MPI_OFFLOAD_DOMAIN_SIZE");
    if (text.isEmpty() || text.equals("-1")) {
      return OptionalInt.empty();
    }
    int size = NumberUtils.toInt(text, 0);
    if (size < 1 || size > cells.size()) {
      throw refusal("I_MPI_OFFLOAD_DOMAIN_SIZE", "-1, or a count from 1 to " + cells.size());
    }
    return OptionalInt.of(size);
  }

  /** {@code [B,2,5]}: for each rank, a hexadecimal mask of cells. */
  private Optional<List<List<LocalDevice>>> masks() {
    String list = StringUtils.strip(word(environment, "I_MPI_OFFLOAD_DOMAIN"), "[]");
    if (list.isEmpty()) {
      return Optional.empty();
    }
    List<List<LocalDevice>> domains = new ArrayList<>();
    for (String word : list.split(",", -1)) {
      String digits = word.strip().replace("0x", "");
      BigInteger mask = digits.matches("[0-9a-f]+") ? new BigInteger(digits, 16) : BigInteger.ZERO;
      if (mask.signum() == 0 || mask.bitLength() > cells.size()) {
        throw refusal(
            "I_MPI_OFFLOAD_DOMAIN",
            "hexadecimal masks of 1 to " + cells.size() + " bits, as in [1,2]");
      }
      domains.add(
          IntStream.range(0, cells.size())
              .filter(mask::testBit)
              .mapToObj(cells::get)
              .flatMap(List::stream)
              .toList());
    }
    return Optional.of(domains);
  }

  private Optional<List<List<LocalDevice>>> listed(String variable, List<List<LocalDevice>> among) {
    String list = word(environment, variable);
    if (list.isEmpty() || list.equals("all")) {
      return Optional.empty();
    }
    List<Integer> indexes =
        CpuLists.parse(list)
            .filter(numbers -> Collections.max(numbers) < among.size())
            .orElseThrow(
                () -> refusal(variable, "a list of numbers from 0 to " + (among.size() - 1)));
    return Optional.of(indexes.stream().map(among::get).toList());
  }

  /** Level Zero counts tiles as devices, unless it is told to show each under its GPU. */
  private String mask(List<LocalDevice> own) {
    boolean composite = word(environment, "ZE_FLAT_DEVICE_HIERARCHY").equals("composite");
    return tiles.stream()
        .filter(own::contains)
        .map(tile -> composite ? compositeName(tile, own) : String.valueOf(tiles.indexOf(tile)))
        .distinct()
        .collect(Collectors.joining(","));
  }

  private String compositeName(LocalDevice tile, List<LocalDevice> own) {
    boolean whole =
        tiles.stream().filter(other -> gpuOf(other).equals(gpuOf(tile))).allMatch(own::contains);
    return whole ? gpuOf(tile) : tile.name();
  }

  private static String gpuOf(LocalDevice tile) {
    return StringUtils.substringBefore(tile.name(), '.');
  }

  private static String word(Map<String, String> environment, String name) {
    return environment.getOrDefault(name, "").strip().toLowerCase(Locale.ROOT);
  }

  private Refusal refusal(String variable, String accepted) {
    return Refusal.badInput(
        "%s needs %s, not \"%s\".".formatted(variable, accepted, environment.get(variable)));
  }
}
