package org.jmpirun.faults;

/**
 * The releases of one library that have a fault.
 *
 * @param first the first with the fault, or empty if all earlier ones are taken to have it
 * @param fixed the first without it, or empty if none is known
 */
record Releases(MpiFamily family, String first, String fixed) {
  static Releases all(MpiFamily family) {
    return new Releases(family, "", "");
  }

  Releases from(String version) {
    return new Releases(family, version, fixed);
  }

  Releases before(String version) {
    return new Releases(family, first, version);
  }

  boolean contains(LibraryVersion library) {
    return library.family() == family
        && !library.isBefore(first)
        && (fixed.isEmpty() || library.isBefore(fixed));
  }

  @Override
  public String toString() {
    return family.title()
        + (first.isEmpty() ? "" : " from " + first)
        + (fixed.isEmpty() ? "" : " before " + fixed);
  }
}
