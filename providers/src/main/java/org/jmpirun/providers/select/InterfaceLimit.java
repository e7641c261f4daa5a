package org.jmpirun.providers.select;

import java.net.InetAddress;
import java.util.Optional;
import org.jmpirun.base.InterfaceFilter;
import org.jmpirun.providers.ProviderRequest;

/**
 * The user's limit on which network interfaces carry messages.
 *
 * @param origin the option or variable and its value, for messages; empty where there is no limit
 * @param excluding whether the filter names the interfaces to avoid
 */
record InterfaceLimit(String origin, boolean excluding, InterfaceFilter filter) {
  static final String OPEN_MPI_INCLUDE = "OMPI_MCA_btl_tcp_if_include";
  static final String OPEN_MPI_EXCLUDE = "OMPI_MCA_btl_tcp_if_exclude";

  private static final InterfaceLimit NONE =
      new InterfaceLimit("", true, InterfaceFilter.parse("", ""));

  /** The user's value of the variable that we would set, else {@code --iface}, else no limit. */
  static InterfaceLimit of(ProviderRequest request, String variable) {
    Optional<String> excluded =
        request.variable(OPEN_MPI_EXCLUDE).filter(_ -> variable.equals(OPEN_MPI_INCLUDE));
    return request
        .variable(variable)
        .map(text -> isWildcard(text) ? NONE : parse(variable, text, false))
        .or(() -> excluded.map(text -> parse(OPEN_MPI_EXCLUDE, text, true)))
        .or(() -> request.iface().map(text -> parse("--iface", text, false)))
        .orElse(NONE);
  }

  /** Takes an address such as {@code 10.0.0.1/24}. */
  boolean allows(String interfaceName, String address) {
    InetAddress host = InetAddress.ofLiteral(address.substring(0, address.indexOf('/')));
    return excluding != filter.matches(interfaceName, host);
  }

  private static boolean isWildcard(String text) {
    return text.equals("all") || text.equals("any") || text.contains("*") || text.contains("[");
  }

  private static InterfaceLimit parse(String name, String text, boolean excluding) {
    NameList list = NameList.parse(text);
    return new InterfaceLimit(
        name + " " + text,
        excluding != list.excluding(),
        InterfaceFilter.parse(name, String.join(",", list.names())));
  }
}
