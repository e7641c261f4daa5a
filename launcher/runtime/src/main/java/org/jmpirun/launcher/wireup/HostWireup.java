package org.jmpirun.launcher.wireup;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.RankPlan;
import org.jmpirun.launcher.wireup.ffi.PmixServer;

/** A host's half of the wire-up: the servers through which its ranks find their peers. */
public final class HostWireup implements AutoCloseable {
  /**
   * Called on the wire-up's threads, and from within {@link #receive}. Only {@link #start} may wait
   * or call back. A rank's events all come before {@link #awaitPendingMessages} returns.
   */
  public interface Listener {
    void send(ToHead message);

    /** The rank has entered {@code MPI_Init}. */
    void connected(RankId rank);

    void finalized(RankId rank);

    /** The rank asks for the job's end, through {@code MPI_Abort} or a fatal MPI error. */
    void aborted(RankId rank, int exitCode);

    /**
     * Starts this host's ranks of a spawned world, each with {@link HostWireup#wire}. Called from
     * within {@link #receive}.
     *
     * @return false if one could not start
     */
    boolean start(List<SpawnedRank> ranks);
  }

  private final Listener listener;
  private final HeadRequests head;
  private final List<HostWorld> worlds = new CopyOnWriteArrayList<>();
  private final Optional<PmixService> pmix;
  private final Optional<Pmi1Server> pmi1;
  private final boolean pmixMissing;
  private boolean closed;

  private HostWireup(
      HostPlan plan,
      String secret,
      Path jobFolder,
      PmixLibrary library,
      Listener listener,
      ThreadOwner threads) {
    this.listener = listener;
    head = new HeadRequests(listener::send);
    HostWorld world = HostWorld.first(plan);
    pmix =
        library
            .load(plan.wireup())
            .map(
                server ->
                    new PmixService(
                        server, plan.ranks().size(), secret, jobFolder, head, listener, threads));
    pmixMissing = pmix.isEmpty() && !plan.wireup().pmixLibraries().isEmpty();
    // The store's name shows in file names, so it holds only a hash of the secret.
    String storeName = "jmpirun_" + Integer.toHexString(secret.hashCode());
    pmi1 =
        plan.wireup().pmi1()
            ? Optional.of(new Pmi1Server(storeName, head, listener, threads))
            : Optional.empty();
    add(
        world,
        plan.process()
            .memoryKinds()
            .map(kinds -> Map.of("PMI_mpi_memory_alloc_kinds", kinds))
            .orElse(Map.of()));
  }

  /** Does the slow steps that need no plan. It may run on any thread, at the same time as open. */
  public static void warmUp() {
    PmixServer.warmUp();
  }

  /**
   * Starts the servers that the plan offers.
   *
   * @param secret admits a process to the wire-up. Every host needs the same one, and other users
   *     must not see it: keep it out of file names and command lines
   * @param jobFolder a folder that only this user can enter
   * @throws Refusal if the ranks need PMIx and the host has none that works
   */
  public static HostWireup open(
      HostPlan plan,
      String secret,
      Path jobFolder,
      PmixLibrary library,
      Listener listener,
      ThreadOwner threads) {
    return new HostWireup(plan, secret, jobFolder, library, listener, threads);
  }

  /** Makes a rank's otherwise complete environment lead to this wire-up, and to no other. */
  public void wire(RankId rank, Map<String, String> environment) {
    HostWorld world = worlds.get(rank.world());
    RankVariables.removeForeign(world, environment);
    RankVariables.putForOpenMpi(world, rank.rank(), environment);
    pmix.ifPresent(service -> service.wire(rank, environment));
    if (pmixMissing && world.size() > 1) {
      RankVariables.putForMissingPmix(environment);
    }
    pmi1.ifPresent(server -> server.wire(world, rank.rank(), environment));
  }

  /**
   * Call it between a rank's exit and the report of it, under no lock that the listener takes.
   * MPICH 5 does not wait for an answer to {@code MPI_Abort}, so that may still be on its way.
   */
  public void awaitPendingMessages(RankId rank) {
    pmi1.ifPresent(server -> server.awaitHangUp(rank));
  }

  /** Takes the head's messages, in order. */
  public synchronized void receive(ToHost message) {
    if (closed) {
      return;
    }
    switch (message) {
      case ToHost.Reply reply -> head.receive(reply);
      case ToHost.Fetch fetch -> pmix.orElseThrow().serve(fetch);
      case ToHost.RanksFailed failed -> pmix.ifPresent(service -> service.announce(failed));
      case ToHost.NewWorld world -> head.tell(new ToHead.WorldStarted(world.world(), start(world)));
    }
  }

  /** Call it when the ranks have ended. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      pmi1.ifPresent(Pmi1Server::close);
      pmix.ifPresent(PmixService::close);
    }
  }

  private void add(HostWorld world, Map<String, String> preputs) {
    worlds.add(world);
    pmi1.ifPresent(server -> server.add(world, preputs));
    pmix.ifPresent(service -> service.add(world));
  }

  private boolean start(ToHost.NewWorld spawned) {
    HostWorld world = worlds.getLast().next(spawned);
    add(world, spawned.programs().getFirst().preputs());
    List<SpawnedRank> ranks = new ArrayList<>();
    for (RankPlan rank : world.ranks()) {
      ranks.add(
          new SpawnedRank(
              new RankId(world.number(), rank.rank()),
              world.size(),
              ranks.size(),
              world.ranks().size(),
              spawned.programs().get(rank.program())));
    }
    return ranks.isEmpty() || listener.start(ranks);
  }
}
