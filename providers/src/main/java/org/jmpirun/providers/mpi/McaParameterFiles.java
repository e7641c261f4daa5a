package org.jmpirun.providers.mpi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;
import org.jmpirun.base.UserText;
import org.jmpirun.providers.McaParameter;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/**
 * Reads the user's and the site's {@code mca-params.conf}, as Open MPI's launcher and ranks do. Any
 * variable that we set would beat those files, so we must know what they say.
 */
public final class McaParameterFiles {
  /** Stands for a file's {@code -x} lines, as in Open MPI. Its value has one on each line. */
  public static final String EXPORTS = "mca_base_env_list_internal";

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
      // The launcher names bad lines when it reads its settings.
      Stream.concat(
              overrides(mpi, environment, _ -> {}).stream(),
              defaults(mpi, environment, _ -> {}).stream())
          .forEach(parameter -> parameters.putIfAbsent(parameter.name(), parameter));
    }
    parameters.values().removeIf(parameter -> environment.containsKey(parameter.variable()));
    // The launcher has applied these. They may hold secrets, and the report prints the rest.
    parameters.keySet().removeAll(List.of(EXPORTS, "mca_base_env_list"));
    return parameters;
  }

  /** What the site forces, whatever flags and variables say. */
  public static List<McaParameter> overrides(
      Optional<MpiInstallation> mpi, Map<String, String> environment, Consumer<String> notices) {
    return namedFiles(environment).equals("none")
        ? List.of()
        : in(siteFile(mpi, SITE_OVERRIDE_FILE, environment), notices);
  }

  /** The user's parameters, then the site's. Of two with one name, the first counts. */
  public static List<McaParameter> defaults(
      Optional<MpiInstallation> mpi, Map<String, String> environment, Consumer<String> notices) {
    String named = namedFiles(environment);
    if (named.isEmpty()) {
      return in(
          Stream.concat(userFile(".openmpi", environment), siteFile(mpi, SITE_FILE, environment)),
          notices);
    }
    return named.equals("none")
        ? List.of()
        : in(Stream.of(named.split(",", -1)).map(Path::of), notices);
  }

  /** The same from the files of PRRTE, which is Open MPI 5's launcher. */
  public static List<McaParameter> ofPrrte(
      Optional<MpiInstallation> mpi, Map<String, String> environment, Consumer<String> notices) {
    return in(
        Stream.concat(
            userFile(".prte", environment), siteFile(mpi, "prte-mca-params.conf", environment)),
        notices);
  }

  /** The site's list of hosts for jobs that name none, if it can be read. */
  public static Optional<Path> defaultHostFile(
      Optional<MpiInstallation> mpi, Map<String, String> environment) {
    boolean prrte = mpi.filter(library -> library.majorVersion() >= 5).isPresent();
    return siteFile(mpi, prrte ? "prte-default-hostfile" : "openmpi-default-hostfile", environment)
        .filter(Files::isReadable)
        .findAny();
  }

  private static String namedFiles(Map<String, String> environment) {
    return environment.getOrDefault(
        "OMPI_MCA_mca_base_param_files", environment.getOrDefault("OMPI_MCA_mca_param_files", ""));
  }

  private static Stream<Path> userFile(String folder, Map<String, String> environment) {
    return Stream.of(UserFolders.home(environment).resolve(folder, "mca-params.conf"));
  }

  private static Stream<Path> siteFile(
      Optional<MpiInstallation> mpi, String name, Map<String, String> environment) {
    return mpi
        .map(installation -> siteFolder(installation.home(), environment).resolve(name))
        .stream();
  }

  private static List<McaParameter> in(Stream<Path> files, Consumer<String> notices) {
    return files.flatMap(file -> parametersIn(file, notices).stream()).toList();
  }

  private static Path siteFolder(String home, Map<String, String> environment) {
    String built =
        switch (home) {
          case "/usr" -> "/etc/openmpi"; // Debian
          case "/usr/lib64/openmpi" -> "/etc/openmpi-" + Installation.machine(); // Red Hat
          default -> environment.getOrDefault("OPAL_PREFIX", home) + "/etc";
        };
    return Path.of(environment.getOrDefault("OPAL_SYSCONFDIR", built));
  }

  private static Collection<McaParameter> parametersIn(Path file, Consumer<String> notices) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return List.of();
    }
    String text = UserText.read(file, "MCA parameter file", 1);
    boolean hasCarriageReturns = text.contains("\r");
    Map<String, McaParameter> byName = new LinkedHashMap<>();
    List<String> exports = new ArrayList<>();
    List<String> lines = McaParameterLine.linesOf(text);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      // Most of a site's file is comments, and every launch reads it.
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      McaParameterLine parsed = McaParameterLine.parse(line);
      parsed
          .parameters()
          .forEach(
              (name, value) -> {
                boolean misread =
                    hasCarriageReturns || line.contains("\u00A0") || !line.endsWith(value);
                byName.put(name, new McaParameter(name, value, file.toString(), misread));
              });
      exports.addAll(parsed.exports());
      String place = file + ", line " + (i + 1) + ": ";
      parsed.problem().ifPresent(problem -> notices.accept(place + problem));
    }
    if (!exports.isEmpty()) {
      byName.put(
          EXPORTS, new McaParameter(EXPORTS, String.join("\n", exports), file.toString(), false));
    }
    if (file.endsWith(SITE_FILE) && hasDebiansDefaults(byName.values())) {
      byName.keySet().removeAll(DEBIAN_DEFAULTS.keySet());
    }
    return byName.values();
  }

  private static boolean hasDebiansDefaults(Collection<McaParameter> parameters) {
    return parameters.stream().filter(p -> p.value().equals(DEBIAN_DEFAULTS.get(p.name()))).count()
        == DEBIAN_DEFAULTS.size();
  }
}
