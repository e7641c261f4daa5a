package org.jmpirun.providers.fabric;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.Sysroot;
import org.jmpirun.providers.LibraryProbe;
import org.jmpirun.providers.ProviderRequest;
import org.jmpirun.providers.fabric.FabricSurvey.Source;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.ffi.LibraryQuestion;
import org.jmpirun.providers.ffi.LibraryQuestion.Subject;
import org.jmpirun.providers.mpi.MpiFolders;
import org.jmpirun.providers.mpi.MpiInspector;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;
import org.jmpirun.providers.mpi.MpiInstallation.Family;

/** Surveys this host's fabric, and no further than the request needs. */
public final class FabricSurveyor {

  private static final int CAP_IPC_LOCK = 14;

  private FabricSurveyor() {}

  /**
   * Link state is read now; what the software offers may come from the cache.
   *
   * @param environment what ranks on this host will have
   */
  public static FabricSurvey survey(
      ProviderRequest request,
      boolean severalHosts,
      Optional<MpiInstallation> mpi,
      Map<String, String> environment,
      Sysroot sysroot) {
    List<Port> ports = Port.readAll(sysroot);
    boolean named = !request.providers().isEmpty();
    if (!severalHosts && !named && request.sharedMemory()) {
      return new FabricSurvey(source(sysroot), ports, List.of(), FabricSurvey.UNLIMITED, Map.of());
    }
    FabricSurvey hardware =
        new FabricSurvey(
            source(sysroot), ports, NetInterface.readAll(sysroot), lockedBytes(sysroot), Map.of());
    boolean ownTcpWillServe =
        !named
            && ports.isEmpty()
            && mpi.filter(m -> m.drivers().contains(Driver.SOCKETS)).isPresent();
    return mpi.isEmpty() || ownTcpWillServe
        ? hardware
        : withLayers(hardware, mpi.get(), environment);
  }

  private static FabricSurvey withLayers(
      FabricSurvey hardware, MpiInstallation mpi, Map<String, String> userEnvironment) {
    Map<String, String> environment = new HashMap<>(userEnvironment);
    environment.putAll(mpi.variables());
    LibraryProbe probe = new LibraryProbe(environment, LibraryProbe.LIMIT);
    MpiInspector inspector = new MpiInspector(Path.of(mpi.library()), environment);
    // MPICH asks libfabric for its newest API, and so is not offered older plug-ins.
    Subject libfabric = mpi.family() == Family.MPICH ? Subject.NEWEST_LIBFABRIC : Subject.LIBFABRIC;
    String circumstances = circumstances(hardware);
    Map<Driver, LibraryFacts> layers = new EnumMap<>(Driver.class);
    for (Driver driver : mpi.drivers()) {
      if (driver == Driver.LIBFABRIC || driver == Driver.UCX) {
        Subject subject = driver == Driver.UCX ? Subject.UCX : libfabric;
        String file = inspector.fileLinking(mpi.family(), driver);
        String plugIns =
            MpiFolders.folders(environment, "FI_PROVIDER_PATH").stream()
                .map(LibraryProbe::stamp)
                .toList()
                .toString();
        LibraryFacts facts =
            probe.ask(new LibraryQuestion(subject, file, List.of()), circumstances + plugIns);
        if (!facts.version().isEmpty() || !facts.failure().isEmpty()) {
          layers.put(driver, facts);
        }
      }
    }
    return new FabricSurvey(
        hardware.source(), hardware.ports(), hardware.interfaces(), hardware.lockedBytes(), layers);
  }

  /** Providers come and go with the host's devices and links. */
  private static String circumstances(FabricSurvey hardware) {
    return String.join(
        " ",
        Sysroot.LIVE.hostName(),
        Sysroot.LIVE.list("dev/infiniband").toString(),
        hardware.source().name(),
        hardware.ports().stream().map(port -> port.name() + port.state()).toList().toString(),
        hardware.interfaces().stream().map(NetInterface::name).toList().toString(),
        String.valueOf(hardware.lockedBytes()));
  }

  private static Source source(Sysroot sysroot) {
    if (sysroot.isLive()) {
      return Source.LIVE;
    }
    boolean bare =
        sysroot.list(NetInterface.FOLDER).isEmpty() && sysroot.list(Port.FOLDER).isEmpty();
    return bare ? Source.SAVED_WITHOUT_NETWORK : Source.SAVED;
  }

  /** The hard limit, since a process may raise its soft one that far. */
  private static long lockedBytes(Sysroot sysroot) {
    String[] softAndHard =
        sysroot.field("proc/self/limits", "Max locked memory").orElse("").split(" +", -1);
    String capabilities = sysroot.field("proc/self/status", "CapEff:").orElse("0");
    try {
      boolean exempt = (Long.parseUnsignedLong(capabilities, 16) >> CAP_IPC_LOCK & 1) != 0;
      return exempt || softAndHard.length < 2
          ? FabricSurvey.UNLIMITED
          : Long.parseLong(softAndHard[1]);
    } catch (NumberFormatException theWordUnlimited) {
      return FabricSurvey.UNLIMITED;
    }
  }
}
