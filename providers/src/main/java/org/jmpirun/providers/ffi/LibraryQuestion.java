package org.jmpirun.providers.ffi;

import java.util.List;

/**
 * What to ask of a native library.
 *
 * @param file the library, or a file that links it
 * @param symbols for {@link Subject#MPI}, those to look for
 */
public record LibraryQuestion(Subject subject, String file, List<String> symbols) {
  /** The library to ask. */
  public enum Subject {
    MPI,
    LIBFABRIC,
    /** With libfabric's newest API version, which rules out older plug-ins. */
    NEWEST_LIBFABRIC,
    UCX
  }
}
