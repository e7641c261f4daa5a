package org.jmpirun.faults;

import java.util.Optional;

/**
 * One release of an MPI library.
 *
 * @param family whose release it is
 * @param version numbers between dots, such as {@code 4.1.4} or {@code 2021.17}
 */
public record LibraryVersion(MpiFamily family, String version) {

  /** Reads the text of {@code MPI_Get_library_version}; empty for a library of no known family. */
  public static Optional<LibraryVersion> parse(String banner) {
    String version = firstNumber(banner);
    if (version.isEmpty()) {
      return Optional.empty();
    } else if (banner.startsWith("Open MPI")) {
      return Optional.of(new LibraryVersion(MpiFamily.OPEN_MPI, version));
    } else if (banner.startsWith("Intel(R) MPI")) {
      return Optional.of(new LibraryVersion(MpiFamily.INTEL, version));
    } else if (banner.contains("MPICH") || banner.startsWith("MVAPICH")) {
      return Optional.of(new LibraryVersion(MpiFamily.MPICH, version));
    }
    return Optional.empty();
  }

  /** Compares number by number, so 4.10 is after 4.9. A missing number counts as 0. */
  public boolean isBefore(String other) {
    String[] ours = version.split("\\.", -1);
    String[] theirs = other.split("\\.", -1);
    for (int i = 0; i < Math.max(ours.length, theirs.length); i++) {
      if (number(ours, i) != number(theirs, i)) {
        return number(ours, i) < number(theirs, i);
      }
    }
    return false;
  }

  private static long number(String[] parts, int index) {
    return index < parts.length && !parts[index].isEmpty() ? Long.parseLong(parts[index]) : 0;
  }

  /** The first dotted number that starts a word or follows a "v", or nothing. */
  private static String firstNumber(String banner) {
    int start = 1;
    while (start < banner.length()
        && !(Character.isDigit(banner.charAt(start))
            && " \tv".indexOf(banner.charAt(start - 1)) >= 0)) {
      start++;
    }
    int end = start;
    while (end < banner.length() && "0123456789.".indexOf(banner.charAt(end)) >= 0) {
      end++;
    }
    return end > start ? banner.substring(start, end) : "";
  }
}
