package org.jmpirun.providers.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jmpirun.base.ffi.NativeLibrary;

/** Lists the providers through which libfabric could carry MPI messages right now. */
@SuppressWarnings("restricted")
final class Libfabric {
  private static final int API_1_9 = 1 << 16 | 9;
  private static final int FI_EP_RDM = 3;
  private static final int FI_TYPE_VERSION = 18;
  private static final long FI_TAGGED = 1 << 3;

  // Offsets in rdma/fabric.h: fi_info, then fi_ep_attr and fi_fabric_attr.
  private static final int NEXT = 0;
  private static final int CAPS = 8;
  private static final int EP_ATTR = 88;
  private static final int FABRIC_ATTR = 104;
  private static final int EP_TYPE = 0;
  private static final int PROV_NAME = 16;

  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Libfabric() {}

  /**
   * Asks the libfabric that the library links.
   *
   * @param newest whether to ask for the library's own API version, which rules out older plug-ins
   */
  static LibraryFacts describe(NativeLibrary library, boolean newest) {
    if (library.find("fi_getinfo").isEmpty()) {
      return LibraryFacts.NONE;
    }
    int version = library.function("fi_version").callInt();

    MemorySegment head = Arena.global().allocate(JAVA_LONG);
    int api = newest ? version : Math.min(version, API_1_9);
    boolean found = library.function("fi_getinfo").callInt(api, 0, 0, 0, 0, head.address()) == 0;
    List<String> offers = found ? List.copyOf(providers(head.get(JAVA_LONG, 0))) : List.of();
    return new LibraryFacts(version(library, version), offers, "");
  }

  /** Only the text has the patch level, and a vendor's suffix. */
  private static String version(NativeLibrary library, int version) {
    MemorySegment data = Arena.global().allocateFrom(JAVA_INT, version);
    return MEMORY.getString(library.function("fi_tostr").call(data.address(), FI_TYPE_VERSION));
  }

  private static Set<String> providers(long head) {
    Set<String> names = new TreeSet<>();
    for (long info = head; info != 0; info = longAt(info + NEXT)) {
      boolean reliable = MEMORY.get(JAVA_INT, longAt(info + EP_ATTR) + EP_TYPE) == FI_EP_RDM;
      if (reliable && (longAt(info + CAPS) & FI_TAGGED) != 0) {
        String stack = MEMORY.getString(longAt(longAt(info + FABRIC_ATTR) + PROV_NAME));
        names.add(stack.split(";", -1)[0]);
      }
    }
    return names;
  }

  private static long longAt(long address) {
    return MEMORY.get(JAVA_LONG, address);
  }
}
