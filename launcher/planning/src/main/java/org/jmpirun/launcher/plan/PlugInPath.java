package org.jmpirun.launcher.plan;

import java.util.List;
import java.util.Map;
import org.jmpirun.providers.McaParameter;

/** Puts a folder at the front of the path on which Open MPI looks for its components. */
public final class PlugInPath {
  /** A script may start Open MPI 5, which would hand the shorter name's value to libpmix too. */
  public static final String VARIABLE = "OMPI_MCA_opal_mca_base_component_path";

  /** The names of that one parameter, weakest first. */
  private static final List<String> NAMES =
      List.of("OMPI_MCA_mca_base_component_path", VARIABLE, "OMPI_MCA_mca_component_path");

  private PlugInPath() {}

  /** The rest of the path is the user's, from a variable or a file, or else the library's. */
  static void prepend(String folder, Map<String, String> variables, List<McaParameter> inFiles) {
    String rest = "SYSTEM_DEFAULT:USER_DEFAULT";
    for (McaParameter parameter : inFiles) {
      rest = NAMES.contains(parameter.variable()) ? parameter.value() : rest;
    }
    for (String name : NAMES) {
      rest = variables.getOrDefault(name, rest);
    }
    variables.put(VARIABLE, folder + ":" + rest);
    variables.replace(NAMES.getLast(), folder + ":" + rest);
  }
}
