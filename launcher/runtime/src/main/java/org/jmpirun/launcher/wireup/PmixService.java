package org.jmpirun.launcher.wireup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.wireup.ffi.PmixInfo;
import org.jmpirun.launcher.wireup.ffi.PmixServer;
import org.jmpirun.launcher.wireup.ffi.PmixSockets;

/** Serves Open MPI's ranks on one host, through libpmix. */
final class PmixService implements AutoCloseable {
  /** From this many ranks on, reading the hardware once for them all beats each reading it. */
  private static final int RANKS_WORTH_SHARING = 16;

  private final PmixSockets sockets;
  private final PmixServer server;
  private final Namespaces names;
  private final HeadRequests head;
  private final Path folder;

  /** Open MPI 5 gives this as {@code MPI_Get_processor_name}, so it is not the name as typed. */
  private final String hostName = Sysroot.LIVE.hostName();

  PmixService(
      PmixServer server,
      int localRanks,
      String secret,
      Path jobFolder,
      HeadRequests head,
      HostWireup.Listener listener,
      ThreadOwner threads) {
    this.server = server;
    this.head = head;
    sockets = new PmixSockets(localRanks, threads);
    names = new Namespaces(secret);
    folder = created(jobFolder.resolve("pmix"));
    server.start(
        List.of(
            PmixInfo.text("pmix.srvr.tmpdir", folder.toString()),
            PmixInfo.text("pmix.sys.tmpdir", folder.toString()),
            PmixInfo.text("pmix.srv.nspace", "jmpirun"),
            PmixInfo.rank("pmix.srv.rank", 0),
            PmixInfo.text("pmix.hname", hostName),
            PmixInfo.flag("pmix.fqdn")),
        localRanks >= RANKS_WORTH_SHARING,
        new PmixRelay(names, head, listener, sockets),
        threads);
  }

  void add(HostWorld world) {
    names.add(world);
    Path own = created(folder.resolve(server.starts() + "." + world.number()));
    server.registerNamespace(
        names.name(world.number()),
        world.ranks().size(),
        PmixWorldInfo.of(world, names, hostName, own));
    for (RankPlan rank : world.ranks()) {
      server.registerClient(names.proc(new RankId(world.number(), rank.rank())));
    }
  }

  void wire(RankId rank, Map<String, String> environment) {
    List<String> entries = server.environment(names.proc(rank));
    RankVariables.putEntries(entries, environment);
    for (String entry : entries) {
      if (entry.startsWith("PMIX_SERVER_URI") && entry.contains(";tcp")) {
        sockets.serverIsAt(entry);
      }
    }
  }

  void serve(ToHost.Fetch fetch) {
    server.fetch(
        names.proc(fetch.rank()),
        data -> head.tell(new ToHead.Fetched(fetch.forHost(), fetch.request(), data)));
  }

  void announce(ToHost.RanksFailed failed) {
    failed.ranks().forEach(rank -> server.announceDeath(names.proc(rank)));
  }

  @Override
  public void close() {
    sockets.close();
  }

  private static Path created(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot create %s: %s. %s"
              .formatted(
                  folder,
                  IoFailures.reason(e),
                  Exhaustion.cureFor(e).orElse("Name another folder in TMPDIR.")));
    }
  }
}
