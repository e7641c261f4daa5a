package org.jmpirun.launcher.topology.ffi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.NativeLibrary;

/** Reads a topology with libhwloc 2. */
@SuppressWarnings("restricted")
public final class Hwloc {
  private static final long FLAG_INCLUDE_DISALLOWED = 1;
  private static final long FLAG_BLACKLIST = 1;
  private static final long FILTER_KEEP_ALL = 0;
  private static final long OBJECT_PARENT_OFFSET = 72;
  private static final long OBJECT_CPUSET_OFFSET = 184;

  /** The values of {@code hwloc_obj_type_t} that placement uses. */
  public enum ObjectType {
    PACKAGE(1),
    CORE(2),
    THREAD(3),
    L1(4),
    L2(5),
    L3(6),
    NUMA(13);

    final int code;

    ObjectType(int code) {
      this.code = code;
    }
  }

  /** For each type, the CPU numbers in each of its objects, in logical order. */
  public record Machine(Map<ObjectType, List<List<Integer>>> objects, HwlocDevices devices) {
    public List<List<Integer>> all(ObjectType type) {
      return objects.getOrDefault(type, List.of());
    }
  }

  private final NativeLibrary library;
  private final boolean readsDevices;

  private Hwloc(NativeLibrary library, boolean readsDevices) {
    this.library = library;
    this.readsDevices = readsDevices;
  }

  public static Optional<Hwloc> load() {
    return NativeLibrary.load("libhwloc.so.15").map(library -> new Hwloc(library, false));
  }

  /** One that also walks the PCI bus, which takes longer than all the rest. */
  public Hwloc withDevices() {
    return new Hwloc(library, true);
  }

  /** This host, with the CPUs that a cpuset withholds. */
  public Optional<Machine> readLive() {
    return read(_ -> true);
  }

  /** A file that {@code lstopo --of xml} wrote. */
  public Optional<Machine> readXml(Path file) {
    return readFrom("hwloc_topology_set_xml", file.toString());
  }

  /** A description such as {@code package:2 core:4 pu:2}. */
  public Optional<Machine> readSynthetic(String description) {
    return readFrom("hwloc_topology_set_synthetic", description);
  }

  /** A saved copy of {@code /sys}, which hwloc can be told of only through the environment. */
  public Optional<Machine> readSavedSysfs(Path root) {
    NativeLibrary libc = NativeLibrary.libc();
    synchronized (Hwloc.class) {
      try (Arena arena = Arena.ofConfined()) {
        long variable = arena.allocateFrom("HWLOC_FSROOT").address();
        libc.function("setenv").call(variable, arena.allocateFrom(root.toString()).address(), 1);
        try {
          return readLive();
        } finally {
          libc.function("unsetenv").call(variable);
        }
      }
    }
  }

  private Optional<Machine> readFrom(String setter, String source) {
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(source).address();
      return read(topology -> library.function(setter).callInt(topology, text) == 0);
    }
  }

  private Optional<Machine> read(LongPredicate chooseSource) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment handle = arena.allocate(JAVA_LONG);
      if (library.function("hwloc_topology_init").callInt(handle.address()) != 0) {
        return Optional.empty();
      }
      long topology = handle.get(JAVA_LONG, 0);
      try {
        library.function("hwloc_topology_set_flags").call(topology, FLAG_INCLUDE_DISALLOWED);
        // x86 moves this thread over every CPU; no_os would pass this host off as a saved one.
        for (String component : List.of("x86", "no_os")) {
          long name = arena.allocateFrom(component).address();
          library
              .find("hwloc_topology_set_components")
              .ifPresent(exclude -> exclude.call(topology, FLAG_BLACKLIST, name));
        }
        if (readsDevices) {
          library.function("hwloc_topology_set_io_types_filter").call(topology, FILTER_KEEP_ALL);
        }
        if (!chooseSource.test(topology)
            || library.function("hwloc_topology_load").callInt(topology) != 0) {
          return Optional.empty();
        }
        Map<ObjectType, List<List<Integer>>> objects = new EnumMap<>(ObjectType.class);
        for (ObjectType type : ObjectType.values()) {
          objects.put(type, objects(topology, type.code).stream().map(this::cpusOf).toList());
        }
        return Optional.of(
            new Machine(
                objects, readsDevices ? HwlocDevices.read(this, topology) : HwlocDevices.NONE));
      } finally {
        library.function("hwloc_topology_destroy").call(topology);
      }
    }
  }

  /** The addresses of the objects of a {@code hwloc_obj_type_t}, in logical order. */
  List<Long> objects(long topology, int type) {
    int depth = library.function("hwloc_get_type_depth").callInt(topology, type);
    int count = library.function("hwloc_get_nbobjs_by_depth").callInt(topology, depth);
    CFunction objectAt = library.function("hwloc_get_obj_by_depth");
    List<Long> objects = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      objects.add(objectAt.call(topology, depth, index));
    }
    return objects;
  }

  /** A device has no CPUs of its own, so it gets those of the object that it hangs off. */
  List<Integer> cpusOf(long object) {
    long cpuset = pointerAt(object + OBJECT_CPUSET_OFFSET);
    if (cpuset == 0) {
      return cpusOf(pointerAt(object + OBJECT_PARENT_OFFSET));
    }
    CFunction nextBit = library.function("hwloc_bitmap_next");
    List<Integer> cpus = new ArrayList<>();
    for (int cpu = nextBit.callInt(cpuset, -1); cpu >= 0; cpu = nextBit.callInt(cpuset, cpu)) {
      cpus.add(cpu);
    }
    return cpus;
  }

  CFunction function(String name) {
    return library.function(name);
  }

  static long pointerAt(long address) {
    return MemorySegment.ofAddress(address).reinterpret(JAVA_LONG.byteSize()).get(JAVA_LONG, 0);
  }
}
