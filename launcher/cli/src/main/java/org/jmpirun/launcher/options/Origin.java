package org.jmpirun.launcher.options;

/**
 * Where a value was given, for messages and the report.
 *
 * @param spelling the flag, variable or key as the user wrote it
 * @param place such as "in a.conf, line 3"; empty for the command line and the environment
 */
public record Origin(Kind kind, String spelling, String place) {
  /** The sources of values. */
  public enum Kind {
    FLAG,
    VARIABLE,
    FILE
  }

  /** A flag on the command line or, if there is a place, in a file. */
  static Origin typed(String spelling, String place) {
    return new Origin(place.isEmpty() ? Kind.FLAG : Kind.FILE, spelling, place);
  }

  @Override
  public String toString() {
    return place.isEmpty() ? spelling : spelling + " " + place;
  }
}
