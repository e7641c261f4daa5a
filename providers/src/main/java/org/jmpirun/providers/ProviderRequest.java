package org.jmpirun.providers;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jmpirun.base.InterfaceFilter;
import org.jmpirun.base.Refusal;

/**
 * What the user asked of the fabric.
 *
 * @param providers the named providers, in order of preference; none for auto and native
 * @param leftToLibrary whether the MPI library is to choose
 * @param source the option, variable or file that named them
 * @param iface the value of {@code --iface}
 * @param environment the user's MPI and fabric variables, with {@code --mca} as {@code OMPI_MCA_*}
 * @param fileOrigins for those of the variables that stand for a line of a file, its description
 * @param mayRunJvm false only if every rank is known to be a native program
 */
public record ProviderRequest(
    List<String> providers,
    boolean leftToLibrary,
    String source,
    Optional<String> iface,
    Map<String, String> environment,
    Map<String, String> fileOrigins,
    boolean mayRunJvm) {
  private static final List<String> TRANSPORT_PARAMETERS =
      List.of("pml", "mtl", "btl", "mtl_ofi_provider_include");

  /** The request travels to every host, and must not take the user's other variables along. */
  private static final List<String> VARIABLE_PREFIXES =
      List.of(
          "OMPI_MCA_", "MPIR_CVAR_", "I_MPI_", "FI_", "UCX_", "PSM", "HFI_", "IPATH_", "HWLOC_");

  /**
   * Reads {@code auto}, {@code native} or a list such as {@code mlx,tcp}.
   *
   * @throws Refusal if {@code auto} or {@code native} stands in a list, or a subnet is malformed
   */
  public static ProviderRequest of(
      String providers, String source, Optional<String> iface, Map<String, String> variables) {
    Map<String, String> environment = new TreeMap<>(variables);
    environment.keySet().removeIf(name -> VARIABLE_PREFIXES.stream().noneMatch(name::startsWith));
    iface.ifPresent(text -> InterfaceFilter.parse("--iface", text));
    List<String> names =
        Stream.of(providers.toLowerCase(Locale.ROOT).split(",", -1))
            // libfabric names a stack of providers, such as verbs;ofi_rxm, core first.
            .map(name -> name.split(";", -1)[0].strip())
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList();
    // A list of providers to leave out is libfabric's own syntax, and libfabric's to apply.
    boolean excluding = source.equals("FI_PROVIDER") && providers.startsWith("^");
    if (excluding || names.equals(List.of("native")) || names.equals(List.of("auto"))) {
      return new ProviderRequest(
          List.of(), !names.contains("auto"), source, iface, environment, Map.of(), true);
    }
    if (names.contains("auto") || names.contains("native")) {
      throw Refusal.badInput(
          source
              + " "
              + providers
              + ": auto and native cannot stand in a list."
              + " Give one of them alone, or list providers, such as mlx,tcp.");
    }
    return new ProviderRequest(names, false, source, iface, environment, Map.of(), true);
  }

  /**
   * Adds what only the hosts can tell. A file's parameter counts as the user's variable would,
   * except that {@code --provider} beats its choice of a transport.
   */
  public ProviderRequest afterSurvey(List<McaParameter> parameters, boolean jvm) {
    Map<String, String> variables = new TreeMap<>(environment);
    Map<String, String> origins = new TreeMap<>();
    for (McaParameter parameter : parameters) {
      if (!(byFlag() && TRANSPORT_PARAMETERS.contains(parameter.name()))
          && variables.putIfAbsent(parameter.variable(), parameter.value()) == null) {
        origins.put(parameter.variable(), parameter.describe());
      }
    }
    return new ProviderRequest(providers, leftToLibrary, source, iface, variables, origins, jvm);
  }

  /** Whether the command line named the providers, which then beats every variable. */
  public boolean byFlag() {
    return source.startsWith("--") && !providers.isEmpty();
  }

  /** Whether ranks on one host use shared memory, rather than the provider. */
  public boolean sharedMemory() {
    return !fabrics().equals("ofi") && !fabrics().equals("ofi:ofi");
  }

  public boolean sharedMemoryOnly() {
    return fabrics().equals("shm") && !byFlag();
  }

  /** Whether {@code I_MPI_FABRICS} has a value that Intel MPI dropped in 2019, or never had. */
  public boolean hasUnknownFabrics() {
    return !List.of("", "shm", "ofi", "shm:ofi", "ofi:ofi").contains(fabrics());
  }

  public String fabrics() {
    return variable("I_MPI_FABRICS").orElse("").toLowerCase(Locale.ROOT);
  }

  /** A variable's value, unless it is unset or blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }
}
