package org.jmpirun.providers;

/** A line of one of Open MPI's parameter files, such as {@code btl = self,tcp}. */
public record McaParameter(String name, String value, String file) {
  /** The variable that would set the same parameter, and beat the file. */
  public String variable() {
    return "OMPI_MCA_" + name;
  }

  public String describe() {
    return name + " = " + value + " (from " + file + ")";
  }
}
