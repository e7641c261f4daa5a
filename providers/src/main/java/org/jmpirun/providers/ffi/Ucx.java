package org.jmpirun.providers.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jmpirun.base.ffi.CFunction;
import org.jmpirun.base.ffi.NativeLibrary;

/** Lists UCX's memory domains: {@code tcp}, kinds of shared memory, and each RDMA device. */
@SuppressWarnings("restricted")
final class Ucx {
  // uct_component_attr_t and uct_md_resource_desc_t in uct/api/uct.h.
  private static final int ATTR_BYTES = 64;
  private static final int FIELD_MASK = 0;
  private static final int MD_RESOURCE_COUNT = 24;
  private static final int MD_RESOURCES = 32;
  private static final long FIELD_MD_RESOURCE_COUNT = 1 << 1;
  private static final long FIELD_MD_RESOURCES = 1 << 2;
  private static final long MD_NAME_BYTES = 16;

  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Ucx() {}

  /** Prints nothing if the library hides a UCX inside itself. */
  static void describe(NativeLibrary library) {
    if (library.find("uct_query_components").isEmpty()) {
      return;
    }
    LibraryProbeMain.print(
        "version", MEMORY.getString(library.function("ucp_get_version_string").call()));
    MemorySegment list = Arena.global().allocate(JAVA_LONG);
    MemorySegment count = Arena.global().allocate(JAVA_INT);
    if (library.function("uct_query_components").callInt(list.address(), count.address()) == 0) {
      for (long i = 0; i < count.get(JAVA_INT, 0); i++) {
        long component = MEMORY.get(JAVA_LONG, list.get(JAVA_LONG, 0) + i * Long.BYTES);
        printDomains(library.function("uct_component_query"), component);
      }
    }
  }

  private static void printDomains(CFunction query, long component) {
    MemorySegment attributes = Arena.global().allocate(ATTR_BYTES, Long.BYTES);
    attributes.set(JAVA_LONG, FIELD_MASK, FIELD_MD_RESOURCE_COUNT);
    if (query.callInt(component, attributes.address()) != 0) {
      return;
    }
    int count = attributes.get(JAVA_INT, MD_RESOURCE_COUNT);
    MemorySegment names = Arena.global().allocate(count * MD_NAME_BYTES);
    attributes.set(JAVA_LONG, FIELD_MASK, FIELD_MD_RESOURCES);
    attributes.set(JAVA_LONG, MD_RESOURCES, names.address());
    if (query.callInt(component, attributes.address()) == 0) {
      for (int i = 0; i < count; i++) {
        LibraryProbeMain.print("offer", names.getString(i * MD_NAME_BYTES));
      }
    }
  }
}
