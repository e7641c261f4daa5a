package org.jmpirun.launcher.wireup;

import java.util.Optional;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.plan.WireupPlan;
import org.jmpirun.launcher.wireup.ffi.PmixServer;

/** libpmix for all of a job's attempts on one host, since a process can start it only once. */
public final class PmixLibrary implements AutoCloseable {
  private Optional<PmixServer> server = Optional.empty();

  /** Empty if the ranks can do without PMIx, and the plan offers none that loads. */
  Optional<PmixServer> load(WireupPlan plan) {
    if (server.isEmpty()) {
      server = PmixServer.load(plan.pmixLibraries());
    }
    if (server.isEmpty() && plan.pmixRequired()) {
      throw Refusal.cannotLaunch(
          "Open MPI's ranks need OpenPMIx to find each other, and none of these is version 4 or later and loads: "
              + String.join(", ", plan.pmixLibraries())
              + ". Install libpmix2 on Debian 12 or later. Red Hat's pmix may be older than 4: then"
              + " install conda-forge's libpmix, and add its folder to LD_LIBRARY_PATH");
    }
    return server;
  }

  /** Call it after the last wire-up has closed, before the job's folder goes and the JVM exits. */
  @Override
  public void close() {
    server.ifPresent(PmixServer::close);
  }
}
