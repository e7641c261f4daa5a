package org.jmpirun.providers.mpi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jmpirun.base.UserText;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * Reads the user's and the site's {@code mca-params.conf}, which Open MPI's ranks read too. Any
 * variable that we set would beat those files, so we must know what they say.
 */
public final class McaParameterFiles {
  private static final String SITE_FILE = "openmpi-mca-params.conf";
  private static final String SITE_OVERRIDE_FILE = "openmpi-mca-params-override.conf";

  /**
   * Debian's and Ubuntu's package ships these lines to silence warnings, and they turn every fabric
   * off. While all of them stand as shipped, they are nobody's choice.
   */
  private static final Map<String, String> DEBIAN_DEFAULTS =
      Map.of("mtl", "^ofi", "btl", "^uct,openib,ofi", "pml", "^ucx", "osc", "^ucx,pt2pt");

  private McaParameterFiles() {}

  /**
   * The parameters by name, each from the file that wins. One that a variable sets is left out.
   *
   * @param mpi none gives the user's file alone; a library of another family gives nothing
   */
  public static Map<String, McaParameter> read(
      Optional<MpiInstallation> mpi, Map<String, String> environment) {
    Map<String, McaParameter> parameters = new TreeMap<>();
    if (mpi.isEmpty() || mpi.get().family() == Family.OPEN_MPI) {
      for (Path file : files(mpi, environment)) {
        valuesIn(file)
            .forEach(
                (name, value) ->
                    parameters.putIfAbsent(name, new McaParameter(name, value, file.toString())));
      }
    }
    parameters.values().removeIf(parameter -> environment.containsKey(parameter.variable()));
    return parameters;
  }

  /** The winner first. */
  private static List<Path> files(Optional<MpiInstallation> mpi, Map<String, String> environment) {
    String named =
        environment.getOrDefault(
            "OMPI_MCA_mca_base_param_files",
            environment.getOrDefault("OMPI_MCA_mca_param_files", ""));
    if (named.equals("none")) {
      return List.of();
    }
    Optional<Path> site = mpi.map(installation -> siteFolder(installation.home(), environment));
    List<Path> files = new ArrayList<>();
    site.ifPresent(folder -> files.add(folder.resolve(SITE_OVERRIDE_FILE)));
    if (named.isEmpty()) {
      String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
      files.add(Path.of(home, ".openmpi/mca-params.conf"));
      site.ifPresent(folder -> files.add(folder.resolve(SITE_FILE)));
    } else {
      Stream.of(named.split(",", -1)).map(Path::of).forEach(files::add);
    }
    return files;
  }

  private static Path siteFolder(String home, Map<String, String> environment) {
    String built =
        switch (home) {
          case "/usr" -> "/etc/openmpi"; // Debian
          case "/usr/lib64/openmpi" ->
              "/etc/openmpi-" + System.getProperty("os.arch").replace("amd64", "x86_64"); // Red Hat
          default -> environment.getOrDefault("OPAL_PREFIX", home) + "/etc";
        };
    return Path.of(environment.getOrDefault("OPAL_SYSCONFDIR", built));
  }

  private static Map<String, String> valuesIn(Path file) {
    Map<String, String> values = new HashMap<>();
    if (Files.isRegularFile(file) && Files.isReadable(file)) {
      for (String line : UserText.read(file, "MCA parameter file", 1).lines().toList()) {
        String[] pair = line.split("=", 2);
        String name = pair[0].strip();
        if (pair.length == 2 && isName(name)) {
          values.put(name, pair[1].strip());
        }
      }
    }
    if (file.endsWith(SITE_FILE) && values.entrySet().containsAll(DEBIAN_DEFAULTS.entrySet())) {
      values.keySet().removeAll(DEBIAN_DEFAULTS.keySet());
    }
    return values;
  }

  /** A comment is none. */
  private static boolean isName(String word) {
    return !word.isEmpty() && word.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
  }
}
