package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.providers.McaParameter;

/** Adds a folder to the path on which Open MPI looks for its components. */
public final class PlugInPath {
  /** A script may start Open MPI 5, which would hand the shorter name's value to libpmix too. */
  public static final String VARIABLE = "OMPI_MCA_opal_mca_base_component_path";

  /** The names of that one parameter, weakest first. */
  private static final List<String> NAMES =
      List.of("OMPI_MCA_mca_base_component_path", VARIABLE, "OMPI_MCA_mca_component_path");

  private PlugInPath() {}

  /** The rest of the path is the user's, from a variable or a file, or else the library's. */
  static void add(String folder, Map<String, String> variables, List<McaParameter> inFiles) {
    String rest = "SYSTEM_DEFAULT:USER_DEFAULT";
    for (McaParameter parameter : inFiles) {
      rest = NAMES.contains(parameter.variable()) ? parameter.value() : rest;
    }
    for (String name : NAMES) {
      rest = variables.getOrDefault(name, rest);
    }
    String path = inserted(folder, rest);
    variables.put(VARIABLE, path);
    variables.replace(NAMES.getLast(), path);
  }

  /**
   * Open MPI 4 gives up at the first missing folder. Ours must follow the library's own, since a
   * rank in a container may not see it, and precede USER_DEFAULT, which seldom exists.
   */
  private static String inserted(String folder, String path) {
    List<String> folders = new ArrayList<>(List.of(path.split(":", -1)));
    int system = Math.max(folders.indexOf("SYSTEM_DEFAULT"), folders.indexOf("SYS_DEFAULT"));
    folders.add(Math.max(system, 0) + 1, folder);
    return String.join(":", folders);
  }
}
