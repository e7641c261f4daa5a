package org.jmpirun.providers.select;

import java.util.List;
import java.util.Optional;
import org.jmpirun.base.HostMessages;
import org.jmpirun.base.Refusal;
import org.jmpirun.providers.fabric.FabricSurvey;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.providers.mpi.MpiInstallation.Driver;

/** What the choice of a provider needs to know about one of a job's hosts. */
public record FabricHost(String name, Optional<MpiInstallation> mpi, FabricSurvey fabric) {
  /** Refuses hosts whose MPI libraries differ, since their ranks may not understand each other. */
  public static void requireOneMpi(List<FabricHost> hosts) {
    HostMessages libraries = libraries(hosts);
    if (libraries.lines().size() > 1) {
      throw Refusal.cannotLaunch(
          "the hosts have different MPI libraries:"
              + libraries.indented()
              + "\nInstall one version on all of them, or name a shared one with --mpi DIR.");
    }
  }

  static HostMessages libraries(List<FabricHost> hosts) {
    HostMessages libraries = new HostMessages();
    hosts.forEach(h -> libraries.add(h.name, h.mpi.map(MpiInstallation::title).orElse("none")));
    return libraries;
  }

  Optional<LibraryFacts> layer(Driver driver) {
    return Optional.ofNullable(fabric.layers().get(driver));
  }

  boolean isLive() {
    return fabric.source() == FabricSurvey.Source.LIVE;
  }
}
