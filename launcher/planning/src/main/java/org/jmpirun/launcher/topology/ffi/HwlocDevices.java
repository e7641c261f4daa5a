package org.jmpirun.launcher.topology.ffi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What hangs off a host's processors. Each device comes with the numbers of the CPUs next to it.
 *
 * @param numaDistances from each NUMA node to each, by logical index; none if the firmware tells
 *     none
 */
@SuppressWarnings("restricted")
public record HwlocDevices(
    List<Card> cards, List<Port> ports, List<Memory> memories, List<List<Integer>> numaDistances) {
  static final HwlocDevices NONE = new HwlocDevices(List.of(), List.of(), List.of(), List.of());

  /** Values of {@code hwloc_obj_type_t}. */
  private static final int PCI_DEVICE = 15;

  private static final int OS_DEVICE = 16;

  /** Values of {@code hwloc_obj_osdev_type_t}. */
  private static final int NETWORK = 2;

  private static final int OPENFABRICS = 3;
  private static final long MEANS_LATENCY = 4;

  /** Offsets in {@code struct hwloc_obj}. */
  private static final long SUBTYPE = 8;

  private static final long OS_INDEX = 16;
  private static final long NAME = 24;
  private static final long ATTRIBUTES = 40;
  private static final long LOGICAL_INDEX = 52;

  /** A PCI function. The class is without its programming interface, as in 0x0302. */
  public record Card(String address, int pciClass, int vendor, List<Integer> cpus) {}

  /** A network interface such as ib0, or an RDMA device such as mlx5_0. */
  public record Port(String name, boolean rdma, List<Integer> cpus) {}

  /** A NUMA node, by the system's number. The subtype is such as HBM, or empty. */
  public record Memory(int number, String subtype, List<Integer> cpus) {}

  static HwlocDevices read(Hwloc hwloc, long topology) {
    List<Card> cards = new ArrayList<>();
    for (long card : hwloc.objects(topology, PCI_DEVICE)) {
      // The start of hwloc_pcidev_attr_s: domain, bus, device, function, class and vendor.
      MemorySegment pci = at(Hwloc.pointerAt(card + ATTRIBUTES));
      String address =
          "%04x:%02x:%02x.%x"
              .formatted(
                  (int) pci.get(JAVA_CHAR, 0),
                  pci.get(JAVA_BYTE, 2),
                  pci.get(JAVA_BYTE, 3),
                  pci.get(JAVA_BYTE, 4));
      cards.add(
          new Card(address, pci.get(JAVA_CHAR, 6), pci.get(JAVA_CHAR, 8), hwloc.cpusOf(card)));
    }
    List<Port> ports = new ArrayList<>();
    for (long device : hwloc.objects(topology, OS_DEVICE)) {
      int type = at(Hwloc.pointerAt(device + ATTRIBUTES)).get(JAVA_INT, 0);
      if (type == NETWORK || type == OPENFABRICS) {
        ports.add(new Port(text(device + NAME), type == OPENFABRICS, hwloc.cpusOf(device)));
      }
    }
    List<Memory> memories = new ArrayList<>();
    for (long node : hwloc.objects(topology, Hwloc.ObjectType.NUMA.code)) {
      memories.add(
          new Memory(at(node).get(JAVA_INT, OS_INDEX), text(node + SUBTYPE), hwloc.cpusOf(node)));
    }
    return new HwlocDevices(cards, ports, memories, distances(hwloc, topology, memories.size()));
  }

  private static List<List<Integer>> distances(Hwloc hwloc, long topology, int nodes) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocateFrom(JAVA_INT, 1);
      MemorySegment found = arena.allocate(JAVA_LONG);
      int depth =
          hwloc.function("hwloc_get_type_depth").callInt(topology, Hwloc.ObjectType.NUMA.code);
      hwloc
          .function("hwloc_distances_get_by_depth")
          .call(topology, depth, count.address(), found.address(), MEANS_LATENCY, 0);
      long matrix = found.get(JAVA_LONG, 0);
      if (matrix == 0) {
        return List.of();
      }
      List<List<Integer>> rows =
          at(matrix).get(JAVA_INT, 0) == nodes ? rows(matrix, nodes) : List.of();
      hwloc.function("hwloc_distances_release").call(topology, matrix);
      return rows;
    }
  }

  /** A {@code hwloc_distances_s} is four words: a count, the objects, a kind and the values. */
  private static List<List<Integer>> rows(long matrix, int nodes) {
    MemorySegment objects = at(at(matrix).getAtIndex(JAVA_LONG, 1));
    MemorySegment values = at(at(matrix).getAtIndex(JAVA_LONG, 3));
    int[] place = new int[nodes];
    for (int i = 0; i < nodes; i++) {
      place[at(objects.getAtIndex(JAVA_LONG, i)).get(JAVA_INT, LOGICAL_INDEX)] = i;
    }
    return Arrays.stream(place)
        .mapToObj(
            from ->
                Arrays.stream(place)
                    .mapToObj(to -> (int) values.getAtIndex(JAVA_LONG, (long) from * nodes + to))
                    .toList())
        .toList();
  }

  private static String text(long field) {
    long string = Hwloc.pointerAt(field);
    return string == 0 ? "" : at(string).getString(0);
  }

  private static MemorySegment at(long address) {
    return MemorySegment.ofAddress(address).reinterpret(Long.MAX_VALUE);
  }
}
