package org.jmpirun.launcher.check;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Plural;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.fabric.NetInterface;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.select.FabricHost;
import org.jmpirun.providers.select.ProviderChooser;
import org.jmpirun.tuning.cpu.CpuTable;

/** Lists what the hosts have: first what differs between them, then what they have in common. */
final class HostComparison {
  private static final String NONE = "none";

  /** One host, under the names that {@code --json} prints. Unknown amounts are 0. */
  private record Facts(
      String name,
      String platform,
      String cpu,
      int cores,
      long memoryBytes,
      List<String> ports,
      List<String> networks,
      List<String> providers,
      String mpi,
      List<String> otherMpi,
      String libfabric,
      String ucx,
      String java,
      String lockedMemory) {}

  private record Row(String label, Function<Facts, String> value) {}

  private static final List<Row> ROWS =
      List.of(
          new Row("CPU", f -> f.platform + (f.cpu.isEmpty() ? "" : " (" + f.cpu + ")")),
          new Row("Cores", f -> String.valueOf(f.cores)),
          // Alike hosts differ by the few megabytes that their firmware keeps.
          new Row(
              "Memory",
              f -> f.memoryBytes == 0 ? "unknown" : Math.round(f.memoryBytes / 0x1p30) + " GiB"),
          new Row("RDMA ports", f -> joined("; ", f.ports)),
          new Row("Networks", f -> joined("; ", f.networks)),
          new Row("Providers", f -> joined(", ", f.providers)),
          new Row("MPI", Facts::mpi),
          new Row("Other MPI", f -> joined("; ", f.otherMpi)),
          new Row("libfabric", Facts::libfabric),
          new Row("UCX", Facts::ucx),
          new Row("Java", Facts::java),
          new Row("Locked memory", Facts::lockedMemory));

  private HostComparison() {}

  static CheckResult of(SurveyedHosts hosts) {
    CpuTable cpus = CpuTable.read(Installation.current());
    List<Facts> facts = new ArrayList<>();
    for (FabricHost host : hosts.fabricHosts()) {
      facts.add(facts(host, hosts.surveys().get(facts.size()), cpus, hosts.request()));
    }
    Map<String, List<String>> differences = new LinkedHashMap<>();
    List<String> common = new ArrayList<>();
    for (Row row : ROWS) {
      HostMessages values = new HostMessages();
      facts.forEach(host -> values.add(host.name, row.value.apply(host)));
      if (values.lines().size() > 1) {
        differences.put(row.label, values.lines());
      } else {
        common.add(line(row.label, row.value.apply(facts.getFirst())));
      }
    }
    JsonObject json = new JsonObject();
    json.add("hosts", new Gson().toJsonTree(facts));
    json.add("differences", new Gson().toJsonTree(differences));
    return new CheckResult(lines(hosts.names(), differences, common), json, List.of());
  }

  private static List<String> lines(
      List<String> names, Map<String, List<String>> differences, List<String> common) {
    List<String> lines = new ArrayList<>();
    if (!differences.isEmpty()) {
      lines.add("Differences between the hosts:");
      differences.forEach(
          (label, groups) -> {
            lines.add(line(label, groups.getFirst()));
            groups.stream().skip(1).forEach(group -> lines.add(line("", group)));
          });
      lines.add("");
    }
    lines.add(
        names.size() == 1
            ? names.getFirst() + ":"
            : "The same on all "
                + Plural.of(names.size(), "host")
                + " ("
                + HostMessages.names(names)
                + "):");
    lines.addAll(common);
    return lines;
  }

  private static Facts facts(
      FabricHost host, HostSurvey survey, CpuTable cpus, ProviderRequest request) {
    FabricSurvey fabric = host.fabric();
    return new Facts(
        host.name(),
        cpus.nameOf(survey.cpu()),
        survey.cpu().name(),
        survey.topology().allowedCores(),
        survey.memoryBytes(),
        fabric.ports().stream().map(Port::describe).toList(),
        fabric.interfaces().stream()
            .filter(i -> !i.isLoopback())
            .map(NetInterface::describe)
            .toList(),
        host.mpi().isPresent() ? ProviderChooser.usable(request, List.of(host)) : List.of(),
        host.mpi().map(HostComparison::describe).orElse(NONE),
        survey.inventory().orElseThrow().mpiLibraries().stream()
            .filter(
                other -> host.mpi().filter(mpi -> mpi.library().equals(other.library())).isEmpty())
            .map(HostComparison::describe)
            .toList(),
        version(fabric, Driver.LIBFABRIC),
        version(fabric, Driver.UCX),
        survey.jvm().version(),
        fabric.lockedMemory());
  }

  private static String describe(MpiInstallation mpi) {
    return mpi.title() + " (" + mpi.library() + ")";
  }

  private static String version(FabricSurvey fabric, Driver driver) {
    return Optional.ofNullable(fabric.layers().get(driver))
        .map(layer -> layer.failure().isEmpty() ? layer.version() : "broken")
        .orElse(NONE);
  }

  private static String joined(String separator, List<String> items) {
    return items.isEmpty() ? NONE : String.join(separator, items);
  }

  private static String line(String label, String value) {
    return String.format("  %-15s%s", label, value);
  }
}
