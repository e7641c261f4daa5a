package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.peers.Staging;
import org.jmpirun.gpu.peers.Staging.Routing;
import org.jmpirun.gpu.peers.Staging.Span;

/** Collectives through host memory, a chunk at a time. Each rank's processor reduces one part. */
final class HostEngine implements CollectiveEngine {
  private final DeviceContext device;
  private final CallRouter router;
  private final Staging staging;
  private final int rank;
  private final int size;
  private final long part;
  private final Runnable unpin;

  HostEngine(DeviceContext device, CallRouter router, Staging staging, int rank) {
    this.device = device;
    this.router = router;
    this.staging = staging;
    this.rank = rank;
    size = router.ranks();
    part = router.partBytes();
    unpin = device.context().pin(staging.memory().address(), staging.memory().byteSize());
  }

  @Override
  public void run(CollectiveCall call) {
    CallSignature signature = call.signature();
    long bytes = signature.bytes();
    boolean blocks =
        switch (signature.collective()) {
          case ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL -> true;
          default -> false;
        };
    long step = blocks ? part : part * size;
    for (long done = 0; done < bytes; done += step) {
      long length = Math.min(step, bytes - done);
      if (blocks) {
        pairwise(call, done, length);
      } else if (router.isOneShot(bytes)) {
        oneShot(signature, call.send(), call.receive());
      } else {
        twoShot(signature, call.send().slice(done, length), call.receive().slice(done, length));
      }
    }
    device.synchronize();
  }

  @Override
  public void close() {
    unpin.run();
  }

  /** Every receiver gets all the inputs whole, and combines them itself. */
  private void oneShot(CallSignature signature, DeviceRegion send, DeviceRegion receive) {
    if (contributes(signature, rank)) {
      device.download(send, staging.outbox());
    }
    Span whole = new Span(0, send.bytes());
    List<MemorySegment> inputs =
        exchange(
            (from, to) ->
                contributes(signature, from) && receives(signature, to) ? whole : Span.NOTHING);
    if (receives(signature, rank)) {
      combine(signature, inputs);
      device.upload(staging.outbox(), receive);
    }
  }

  /** Each rank combines one slice of all the inputs, and hands it to the receivers. */
  private void twoShot(CallSignature signature, DeviceRegion send, DeviceRegion receive) {
    if (contributes(signature, rank)) {
      device.download(send, staging.outbox());
    }
    long bytes = send.bytes();
    combine(
        signature,
        exchange((from, to) -> contributes(signature, from) ? slice(bytes, to) : Span.NOTHING));
    List<MemorySegment> results =
        exchange(
            (from, to) ->
                receives(signature, to) ? new Span(0, slice(bytes, from).bytes()) : Span.NOTHING);
    for (int from = 0; from < size; from++) {
      MemorySegment result = results.get(from);
      device.upload(result, receive.slice(slice(bytes, from).offset(), result.byteSize()));
    }
  }

  /** Moves the same stretch of every block. */
  private void pairwise(CollectiveCall call, long start, long length) {
    CallSignature signature = call.signature();
    boolean sameForAll = signature.collective() == Collective.ALL_GATHER;
    for (int to = 0; to < (sameForAll ? 1 : size); to++) {
      DeviceRegion stretch = call.send().slice(to * signature.bytes() + start, length);
      device.download(stretch, staging.outbox().asSlice(to * part));
    }
    List<MemorySegment> inputs = exchange((_, to) -> new Span(sameForAll ? 0 : to * part, length));
    if (signature.collective() == Collective.REDUCE_SCATTER) {
      combine(signature, inputs);
      device.upload(staging.outbox(), call.receive().slice(start, length));
      return;
    }
    for (int from = 0; from < size; from++) {
      device.upload(
          inputs.get(from), call.receive().slice(from * signature.bytes() + start, length));
    }
  }

  /** Queued copies must be done first: they fill this outbox, and read the previous round's. */
  private List<MemorySegment> exchange(Routing routing) {
    device.synchronize();
    return staging.exchange(routing);
  }

  private void combine(CallSignature signature, List<MemorySegment> inputs) {
    if (signature.collective() == Collective.BROADCAST) {
      staging.outbox().copyFrom(inputs.get(signature.root()));
    } else {
      HostReduction.reduce(signature.type(), signature.reduction(), inputs, staging.outbox());
    }
  }

  /** A rank's share of a chunk, in whole elements of any type. The last ones may be empty. */
  private Span slice(long bytes, int owner) {
    long share = Math.ceilDiv(bytes, (long) size * Long.BYTES) * Long.BYTES;
    long start = Math.min(bytes, owner * share);
    return new Span(start, Math.min(share, bytes - start));
  }

  private static boolean contributes(CallSignature signature, int rank) {
    return signature.collective() != Collective.BROADCAST || rank == signature.root();
  }

  private static boolean receives(CallSignature signature, int rank) {
    return signature.collective() != Collective.REDUCE || rank == signature.root();
  }
}
