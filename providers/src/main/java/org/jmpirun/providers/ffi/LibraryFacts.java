package org.jmpirun.providers.ffi;

import java.util.List;

/**
 * What a native library said about itself.
 *
 * @param version an MPI library's whole banner; empty if the library can't be asked
 * @param offers MPI's symbols, libfabric's usable providers, or UCX's memory domains
 * @param failure why the library could not be loaded or asked, else empty
 */
public record LibraryFacts(String version, List<String> offers, String failure) {
  /** The file hides the library inside itself, or is something else. */
  static final LibraryFacts NONE = new LibraryFacts("", List.of(), "");

  public static LibraryFacts failed(String why) {
    return new LibraryFacts("", List.of(), why);
  }
}
