package org.jmpirun.launcher.placement;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.topology.CpuLists;
import org.jmpirun.launcher.topology.Topology.Cpu;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The {@code I_MPI_PIN*} variables. Their sizes count hardware threads, as in Intel MPI.
 *
 * @param excluded the CPUs that no rank may have
 * @param sets empty where the variables leave the layout to us
 */
record IntelPinning(boolean enabled, Set<Integer> excluded, Optional<CpuSets> sets) {
  private static final String DOMAINS =
      "auto, core, cache1 to cache3, numa, socket, node, omp, a number of CPUs or [hexadecimal"
          + " masks]";
  private static final String LISTS =
      "a list such as 0,2,4-7, or all, allcores or allsocks with an optional :map=bunch, scatter or"
          + " spread, or :grain=N,shift=N,offset=N";
  private static final String CURE = "Change the list, or unset the variable.";

  static IntelPinning of(Map<String, String> environment, OptionalInt threads) {
    Optional<DomainOrder> order =
        variable(environment, "I_MPI_PIN_ORDER", DomainOrder.ACCEPTED)
            .map(value -> DomainOrder.parse(value, only(value)));
    TopologyLevel cell =
        variable(environment, "I_MPI_PIN_CELL", "unit or core")
            .map(IntelPinning::cell)
            .orElse(TopologyLevel.THREAD);
    DomainOrder domainOrder = order.orElse(DomainOrder.BUNCH);
    Optional<PlacementValue> domain = variable(environment, "I_MPI_PIN_DOMAIN", DOMAINS);
    Optional<CpuSets> sets =
        domain
            .map(value -> domains(value, threads, domainOrder))
            .or(
                () ->
                    variable(environment, "I_MPI_PIN_PROCESSOR_LIST", LISTS)
                        .or(() -> variable(environment, "I_MPI_PIN_PROCS", LISTS))
                        .map(value -> processors(value, cell)))
            .or(() -> order.map(IntelPinning::evenDomains));
    return new IntelPinning(
        variable(environment, "I_MPI_PIN", "on or off").map(IntelPinning::isOn).orElse(true),
        variable(environment, "I_MPI_PIN_PROCESSOR_EXCLUDE_LIST", "a list such as 0,2,4-7")
            .map(value -> Set.copyOf(numbers(value)))
            .orElse(Set.of()),
        variable(environment, "I_MPI_PIN_OFFSET", "a number of domains")
            .map(value -> shifted(sets.orElse(evenDomains(domainOrder)), value))
            .or(() -> sets));
  }

  /** Rank 0 takes the set at the offset, and the others follow it round. */
  private static CpuSets shifted(CpuSets sets, PlacementValue value) {
    int offset = only(value).equals("0") ? 0 : value.count(only(value));
    return (allowed, ranks) -> {
      List<List<Cpu>> ordered = new ArrayList<>(sets.on(allowed, ranks));
      Collections.rotate(ordered, -offset);
      return ordered;
    };
  }

  private static Optional<PlacementValue> variable(
      Map<String, String> environment, String name, String accepted) {
    return Optional.ofNullable(environment.get(name))
        .filter(text -> !text.isBlank())
        .map(text -> new PlacementValue(name + "=", text, accepted));
  }

  private static String only(PlacementValue value) {
    return String.join(":", value.words());
  }

  private static boolean isOn(PlacementValue value) {
    return switch (only(value)) {
      case "1", "on", "yes", "enable", "true" -> true;
      case "0", "off", "no", "disable", "false" -> false;
      default -> throw value.unknown(value.text());
    };
  }

  private static TopologyLevel cell(PlacementValue value) {
    return switch (only(value)) {
      case "unit" -> TopologyLevel.THREAD;
      case "core" -> TopologyLevel.CORE;
      default -> throw value.unknown(value.text());
    };
  }

  private static List<Integer> numbers(PlacementValue value) {
    return CpuLists.parse(value.text()).orElseThrow(() -> value.unknown(value.text()));
  }

  private static CpuSets domains(PlacementValue value, OptionalInt threads, DomainOrder order) {
    List<String> words = value.words();
    String shape = words.getFirst();
    if (shape.startsWith("[") && shape.endsWith("]") && words.size() == 1) {
      return masks(value, shape.substring(1, shape.length() - 1));
    }
    String layout =
        words.size() == 1 ? "compact" : String.join(":", words.subList(1, words.size()));
    if (!List.of("compact", "platform", "scatter").contains(layout)) {
      throw value.unknown(layout);
    }
    if (shape.equals("auto")) {
      return layout.equals("compact")
          ? evenDomains(order)
          : sized(OptionalInt.empty(), layout, order);
    }
    if (StringUtils.isNumeric(shape)) {
      return sized(OptionalInt.of(value.count(shape)), layout, order);
    }
    if (shape.equals("omp") && threads.isPresent()) {
      return sized(threads, layout, order);
    }
    TopologyLevel level = shape.equals("omp") ? TopologyLevel.HOST : value.level(shape);
    return (allowed, ranks) -> order.arrange(level.group(allowed), ranks);
  }

  private static CpuSets evenDomains(DomainOrder order) {
    return (allowed, ranks) -> {
      int domains = Math.min(ranks, allowed.size());
      return order.arrange(CpuShares.even(allowed, domains, TopologyLevel.CORE), ranks);
    };
  }

  /** Domains of a fixed number of CPUs, or else of an even share. */
  private static CpuSets sized(OptionalInt size, String layout, DomainOrder order) {
    return (allowed, ranks) -> {
      int width = size.orElse(Math.max(1, allowed.size() / ranks));
      if (width > allowed.size()) {
        throw Refusal.cannotLaunch(
            "I_MPI_PIN_DOMAIN asks for "
                + width
                + " CPUs a rank, but only "
                + allowed.size()
                + " are allowed there. Lower the size, or OMP_NUM_THREADS if the size is omp.");
      }
      List<Cpu> cpus = laidOut(allowed, layout);
      List<List<Cpu>> domains = new ArrayList<>();
      for (int first = 0; first + width <= cpus.size(); first += width) {
        domains.add(cpus.subList(first, first + width));
      }
      return order.arrange(domains, ranks);
    };
  }

  private static List<Cpu> laidOut(List<Cpu> cpus, String layout) {
    return switch (layout) {
      case "platform" -> cpus.stream().sorted(Comparator.comparingInt(Cpu::number)).toList();
      case "scatter" ->
          DomainOrder.interleave(
              DomainOrder.SCATTER.arrange(TopologyLevel.CORE.group(cpus), cpus.size()));
      default -> cpus;
    };
  }

  private static CpuSets masks(PlacementValue value, String list) {
    List<List<Integer>> sets = new ArrayList<>();
    for (String word : list.split(",", -1)) {
      String digits = word.strip().replace("0x", "");
      if (!StringUtils.containsOnly(digits, "0123456789abcdef")
          || StringUtils.containsOnly(digits, "0")) {
        throw value.refuse("\"" + word + "\" is not a mask with a CPU in it");
      }
      BigInteger mask = new BigInteger(digits, 16);
      sets.add(IntStream.range(0, mask.bitLength()).filter(mask::testBit).boxed().toList());
    }
    return CpuSets.numbered(sets, "I_MPI_PIN_DOMAIN", CURE);
  }

  private static CpuSets processors(PlacementValue value, TopologyLevel cell) {
    List<String> words = new ArrayList<>(value.words());
    if (words.getFirst().contains("=")) {
      words.addFirst("allcores");
    }
    TopologyLevel level =
        switch (words.getFirst()) {
          case "all" -> cell;
          case "allcores", "" -> TopologyLevel.CORE;
          case "allsocks" -> TopologyLevel.SOCKET;
          default -> null;
        };
    if (level == null) {
      List<List<Integer>> sets = numbers(value).stream().map(List::of).toList();
      CpuSets listed = CpuSets.numbered(sets, "I_MPI_PIN_PROCESSOR_LIST", CURE);
      return (allowed, ranks) ->
          listed.on(allowed, ranks).stream().map(set -> cell.around(set, allowed)).toList();
    }
    String map =
        words.size() == 1 ? "map=compact" : String.join(":", words.subList(1, words.size()));
    if (map.contains("=") && !map.startsWith("map=")) {
      GrainOrder grains = new GrainOrder(value, map);
      return (allowed, _) -> grains.arrange(level.group(allowed));
    }
    DomainOrder order = DomainOrder.parse(value, map.replace("map=", ""));
    return (allowed, ranks) -> order.arrange(level.group(allowed), ranks);
  }
}
