package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.model.RankMap;

/** The head's half of the wire-up: what must pass between hosts. One thread drives it. */
public final class Exchange {
  /** Called from within {@link #receive}. Hosts are numbered as in the job's {@link RankMap}. */
  public interface Outbox {
    /** Hosts get their messages in order. One message may be large: encode it once for them all. */
    void send(BitSet hosts, ToHost message);

    /** The job now has these ranks too; no host has heard of them yet. */
    void worldAdded(int world, RankMap map);

    /** Some of the world's ranks will never start. The rest are to be killed; the job goes on. */
    void worldFailed(int world);

    /** An MPI library's message, to go to stderr as it is. */
    void log(String text);

    default void send(int host, ToHost message) {
      BitSet hosts = new BitSet();
      hosts.set(host);
      send(hosts, message);
    }
  }

  private static final int MOST_ADDRESS_COPIES = 1 << 18;

  private final Outbox outbox;
  private final List<World> worlds = new ArrayList<>();
  private final Fences fences;
  private final Fetches fetches;
  private final Map<Integer, Pmi1Store> pmi1Stores = new HashMap<>();
  private final NameService names;
  private final Spawns spawns;

  public Exchange(RankMap world, Outbox outbox) {
    this.outbox = outbox;
    worlds.add(new World(world));
    fences = new Fences(worlds, outbox);
    fetches = new Fetches(worlds, outbox);
    names = new NameService(outbox);
    spawns = new Spawns(worlds, outbox);
  }

  /**
   * Whether it would cost too much to tell every host of every rank. PMIx's ranks then fetch a
   * peer's address when they first need it.
   */
  public static boolean isLarge(RankMap world) {
    return (long) world.size() * world.hosts().size() > MOST_ADDRESS_COPIES;
  }

  public void receive(int host, ToHead message) {
    switch (message) {
      case ToHead.Fence fence -> fences.enter(host, fence);
      case ToHead.Fetch fetch -> fetches.forward(host, fetch);
      case ToHead.Fetched fetched -> fetches.answer(fetched);
      case ToHead.Barrier barrier -> pmi1Store(barrier.world()).enter(host, barrier);
      case ToHead.Get get -> pmi1Store(get.world()).get(host, get);
      case ToHead.Publish publish -> names.publish(host, publish);
      case ToHead.Lookup lookup -> names.lookUp(host, lookup);
      case ToHead.Unpublish unpublish -> names.unpublish(host, unpublish);
      case ToHead.Log log -> {
        outbox.log(log.text());
        outbox.send(host, new ToHost.Done(log.request()));
      }
      case ToHead.Spawn spawn -> spawns.start(host, spawn);
      case ToHead.WorldStarted started -> spawns.report(host, started);
    }
  }

  /** The job goes on without these ranks. The others are told, and wait for them no longer. */
  public void ranksFailed(List<RankId> ranks) {
    ranks.forEach(rank -> worlds.get(rank.world()).markFailed(rank.rank()));
    BitSet all = new BitSet();
    all.set(0, worlds.getFirst().map().hosts().size());
    outbox.send(all, new ToHost.RanksFailed(ranks));
    fences.excuseFailed();
    fetches.excuseFailed();
  }

  /** No world is spawned there any more. Report its ranks to {@link #ranksFailed} too. */
  public void hostLost(int host) {
    spawns.hostLost(host);
  }

  private Pmi1Store pmi1Store(int world) {
    return pmi1Stores.computeIfAbsent(
        world, _ -> new Pmi1Store(world, worlds.get(world).hostCount(), outbox));
  }
}
