package org.jmpirun.bench.scale;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.wireup.FenceGroup;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;

/** Ranks whose first fence collects all addresses, or which fetch those that they need. */
final class PmixRanks extends SimulatedRanks {
  private static final FenceGroup WORLD =
      new FenceGroup("fence", List.of(new RankId(0, RankId.ALL)));

  private final boolean collects;
  private long collectedBytes;
  private int awaitedFetches;

  PmixRanks(HostPlan plan, Consumer<ToHead> head, boolean collects) {
    super(plan, head);
    this.collects = collects;
  }

  @Override
  void init() {
    ByteArrayOutputStream addresses = new ByteArrayOutputStream();
    if (collects) {
      ranks.forEach(rank -> addresses.writeBytes(address(rank)));
    }
    head.accept(new ToHead.Fence(WORLD, addresses.toByteArray()));
  }

  @Override
  void receive(ToHost message) {
    switch (message) {
      case ToHost.Gathered part -> {
        part.data().forEach(data -> collectedBytes += data.length);
        if (part.last()) {
          fenceEnded();
        }
      }
      case ToHost.Fetch(int forHost, int request, RankId owner) ->
          head.accept(new ToHead.Fetched(forHost, request, Optional.of(address(owner.rank()))));
      case ToHost.Fetched(int rank, byte[] data) -> {
        checkAddress(rank, data);
        if (--awaitedFetches == 0) {
          enterEmptyFence();
        }
      }
      default -> throw new IllegalStateException("unexpected " + message);
    }
  }

  @Override
  void readAddresses() {
    if (!collects) {
      List<Integer> wanted = neighbours();
      awaitedFetches = wanted.size();
      // A request's number is the rank that it asks about.
      wanted.forEach(rank -> head.accept(new ToHead.Fetch(rank, new RankId(0, rank))));
    } else if (collectedBytes == (long) plan.world().size() * ADDRESS_BYTES) {
      enterEmptyFence();
    } else {
      throw new IllegalStateException("the fence collected " + collectedBytes + " bytes");
    }
  }

  @Override
  void enterEmptyFence() {
    head.accept(new ToHead.Fence(WORLD, new byte[0]));
  }
}
