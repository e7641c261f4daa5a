package org.jmpirun.providers.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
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

  static LibraryFacts describe(NativeLibrary library) {
    if (library.find("uct_query_components").isEmpty()) {
      return LibraryFacts.NONE;
    }
    List<String> domains = new ArrayList<>();
    MemorySegment list = Arena.global().allocate(JAVA_LONG);
    MemorySegment count = Arena.global().allocate(JAVA_INT);
    if (library.function("uct_query_components").callInt(list.address(), count.address()) == 0) {
      for (long i = 0; i < count.get(JAVA_INT, 0); i++) {
        long component = MEMORY.get(JAVA_LONG, list.get(JAVA_LONG, 0) + i * Long.BYTES);
        addDomains(library.function("uct_component_query"), component, domains);
      }
    }
    return new LibraryFacts(
        MEMORY.getString(library.function("ucp_get_version_string").call()), domains, "");
  }

  private static void addDomains(CFunction query, long component, List<String> domains) {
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
        domains.add(names.getString(i * MD_NAME_BYTES));
      }
    }
  }
}
