package org.jmpirun.providers;

/**
 * A line of one of Open MPI's parameter files, such as {@code btl = self,tcp}.
 *
 * @param misread whether a rank's library, which reads the file too, would take the line's quotes,
 *     comment or carriage return for a part of the value
 */
public record McaParameter(String name, String value, String file, boolean misread) {
  /** The variable that would set the same parameter, and beat the file. */
  public String variable() {
    return "OMPI_MCA_" + name;
  }

  public String describe() {
    return name + " = " + value + " (from " + file + ")";
  }
}
