package org.jmpirun.providers.select;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.Port;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Chooses one provider for a whole job from its hosts' surveys, with no I/O. */
public final class ProviderChooser {
  private final ProviderRequest request;
  private final List<FabricHost> hosts;
  private final MpiInstallation mpi;
  private final UserTransportChoice own;
  private final ChoiceBuilder choice;

  private ProviderChooser(ProviderRequest request, List<FabricHost> hosts) {
    this.request = request;
    this.hosts = hosts;
    this.mpi = hosts.getFirst().mpi().orElseThrow();
    this.own = new UserTransportChoice(request, mpi.family());
    this.choice = new ChoiceBuilder(request, hosts);
  }

  /**
   * Takes time in proportion to the number of hosts.
   *
   * @param hosts those that run ranks
   * @throws Refusal if the request is unsound, or names no provider that all the hosts can use
   */
  public static ProviderChoice choose(ProviderRequest request, List<FabricHost> hosts) {
    requireKnownNames(request, hosts);
    List<Optional<Family>> families =
        hosts.stream().map(host -> host.mpi().map(MpiInstallation::family)).distinct().toList();
    if (families.size() == 1 && families.getFirst().isPresent()) {
      return new ProviderChooser(request, hosts).choose();
    }
    if (hosts.size() > 1 && !request.providers().isEmpty()) {
      throw Refusal.cannotLaunch(
          "provider "
              + String.join(",", request.providers())
              + " needs one MPI library on every host:"
              + FabricHost.libraries(hosts).indented()
              + "\nName one with --mpi DIR.");
    }
    return new ChoiceBuilder(request, hosts).leftToLibrary("chosen by the program");
  }

  /** Which of the five providers a job on these hosts could name. All need an MPI library. */
  public static List<String> usable(ProviderRequest request, List<FabricHost> hosts) {
    ProviderRequest naming =
        new ProviderRequest(
            ProviderRoute.PROVIDERS,
            false,
            request.source(),
            request.iface(),
            request.environment(),
            request.fileOrigins(),
            request.mayRunJvm());
    ProviderChooser chooser = new ProviderChooser(naming, hosts);
    return ProviderRoute.PROVIDERS.stream()
        .filter(
            provider -> chooser.assess(ProviderRoute.to(provider, chooser.mpi.family())).works())
        .toList();
  }

  private ProviderChoice choose() {
    if (request.hasUnknownFabrics()) {
      choice.notice(
          "I_MPI_FABRICS="
              + request.fabrics()
              + " is ignored: its values are shm, ofi and shm:ofi."
              + " Choose the network with --provider.");
    }
    if (request.sharedMemoryOnly() && hosts.size() > 1) {
      throw Refusal.badInput(
          "I_MPI_FABRICS=shm cannot join "
              + hosts.size()
              + " hosts. Unset it, or set it to shm:ofi.");
    }
    if (request.leftToLibrary() || (own.exists() && !request.byFlag())) {
      return choice.leftToLibrary(
          "chosen by " + mpi.title() + (own.exists() ? " from " + own.describe() : ""));
    }
    if (request.sharedMemoryOnly() || (isLocal() && request.providers().isEmpty())) {
      return choice.sharedMemory();
    }
    return request.providers().isEmpty() ? auto() : named();
  }

  private ProviderChoice auto() {
    List<RouteAssessment> failed = new ArrayList<>();
    for (String provider : ProviderRoute.PROVIDERS) {
      if (provider.equals("tcp") && hosts.stream().allMatch(ProviderChooser::hasForeignPort)) {
        choice.notice(
            "no provider is known for these ports ("
                + FabricNotices.fastPorts(hosts).inline()
                + "), so "
                + mpi.title()
                + " chooses. To insist on one, name it, such as --provider efa.");
        return choice.leftToLibrary("chosen by " + mpi.title());
      }
      RouteAssessment assessment = assess(ProviderRoute.to(provider, mpi.family()));
      if (assessment.works()) {
        if (provider.equals("tcp")) {
          warnOfIdlePorts(failed);
        }
        return choice.using(assessment);
      }
      choice.passOver(assessment);
      failed.add(assessment);
    }
    throw refusal(failed);
  }

  private ProviderChoice named() {
    List<RouteAssessment> failed = new ArrayList<>();
    for (String provider : request.providers()) {
      RouteAssessment assessment = assess(routesAllowed(provider));
      if (assessment.works()) {
        if (!failed.isEmpty() && !isLocal()) {
          choice.notice(
              "using provider "
                  + provider
                  + ", which may be slower, since "
                  + summary(failed.getFirst())
                  + ".");
        }
        failed.forEach(choice::passOver);
        return choice.using(assessment);
      }
      failed.add(assessment);
    }
    RouteAssessment first = failed.getFirst();
    if (!isLocal()
        || !(first.fault() == RouteAssessment.Fault.HARDWARE || first.route().isUntested())) {
      throw refusal(failed);
    }
    choice.notice(
        summary(first) + ". On one host the job needs no fabric, and runs on shared memory.");
    return choice.sharedMemoryInsteadOf(first.route());
  }

  private List<ProviderRoute> routesAllowed(String provider) {
    List<ProviderRoute> routes =
        ProviderRoute.to(provider, mpi.family()).stream()
            .filter(r -> own.allows(r.driver()))
            .toList();
    if (routes.isEmpty()) {
      throw Refusal.badInput(
          request.source()
              + " "
              + provider
              + " conflicts with "
              + own.describe()
              + ". Both choose the transport; leave out one of them.");
    }
    return routes;
  }

  /** The first route that works; failing that, the first that the library was built with. */
  private RouteAssessment assess(List<ProviderRoute> routes) {
    List<ProviderRoute> built =
        routes.stream().filter(r -> mpi.drivers().contains(r.driver())).toList();
    RouteAssessment first =
        RouteAssessment.of((built.isEmpty() ? routes : built).getFirst(), request, hosts);
    // Another driver cures only a fault of the software, and must not dodge a limit on interfaces.
    if (first.fault() != RouteAssessment.Fault.SOFTWARE) {
      return first;
    }
    return built.stream()
        .skip(1)
        .map(route -> RouteAssessment.of(route, request, hosts))
        .filter(RouteAssessment::works)
        .findFirst()
        .orElse(first);
  }

  private void warnOfIdlePorts(List<RouteAssessment> failed) {
    HostMessages fast = FabricNotices.fastPorts(hosts);
    if (fast.isEmpty()) {
      return;
    }
    RouteAssessment nearest =
        failed.stream().filter(a -> !a.ports().isEmpty()).findFirst().orElse(failed.getLast());
    choice.notice(
        "using tcp, which is slower than the RDMA ports that it leaves idle ("
            + fast.inline()
            + "), since "
            + summary(nearest)
            + ". Mend or leave out those hosts, or accept this with --provider tcp.");
  }

  private Refusal refusal(List<RouteAssessment> failed) {
    StringBuilder message = new StringBuilder();
    for (RouteAssessment assessment :
        request.providers().isEmpty() ? List.of(failed.getLast()) : failed) {
      message.append("provider ").append(assessment.route().provider());
      message.append(" cannot be used with ").append(mpi.title()).append(':');
      message.append(assessment.problems().indented()).append('\n');
    }
    List<String> usable = usable(request, hosts);
    message.append(
        usable.isEmpty()
            ? "No provider works on all of these hosts; jmpicheck shows what each one has."
            : "What would work: --provider " + String.join(" or --provider ", usable) + ".");
    return Refusal.cannotLaunch(message.toString());
  }

  private boolean isLocal() {
    return hosts.size() == 1 && request.sharedMemory();
  }

  private static String summary(RouteAssessment failed) {
    return "provider "
        + failed.route().provider()
        + " is not available ("
        + failed.problems().inline()
        + ")";
  }

  private static boolean hasForeignPort(FabricHost host) {
    return host.fabric().ports().stream()
        .anyMatch(p -> p.isFast() && p.adapter() == Port.Adapter.FOREIGN);
  }

  private static void requireKnownNames(ProviderRequest request, List<FabricHost> hosts) {
    Set<String> known = new LinkedHashSet<>(ProviderRoute.PROVIDERS);
    known.addAll(ProviderRoute.UNTESTED_PROVIDERS);
    hosts.getFirst().layer(Driver.LIBFABRIC).ifPresent(layer -> known.addAll(layer.offers()));
    for (String name : request.providers()) {
      if (!known.contains(name)) {
        List<String> usual =
            Stream.concat(Stream.of("auto", "native"), ProviderRoute.PROVIDERS.stream()).toList();
        String guess = Spelling.didYouMean(name, usual);
        throw Refusal.badInput(
            "unknown provider "
                + name
                + " in "
                + request.source()
                + "."
                + (guess.isEmpty() ? Spelling.didYouMean(name, known) : guess)
                + " The choices are "
                + String.join(", ", usual)
                + " and any that libfabric offers.");
      }
    }
  }
}
