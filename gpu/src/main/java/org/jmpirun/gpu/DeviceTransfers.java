package org.jmpirun.gpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mpi.Request;
import org.jmpirun.gpu.ffi.CudaContext;
import org.jmpirun.gpu.ffi.DeviceRegion;
import org.jmpirun.gpu.peers.Peers;

/** Sends between two ranks. Both ends first tell each other their type and count. */
final class DeviceTransfers implements AutoCloseable {
  private static final int HEADER_BYTES =
      CallAgreement.BYTES + Long.BYTES + CudaContext.IPC_HANDLE_BYTES;

  /** What this rank says about one direction, and what its partner says. */
  private record Headers(MemorySegment ours, MemorySegment theirs) {}

  private final DeviceContext device;
  private final Peers peers;
  private final CallRouter router;
  private final Optional<NcclEngine> nccl;
  private final Headers outgoing;
  private final Headers incoming;
  private MemorySegment chunks = MemorySegment.NULL;
  private Runnable unpin = () -> {};

  DeviceTransfers(DeviceContext device, Peers peers, CallRouter router, Optional<NcclEngine> nccl) {
    this.device = device;
    this.peers = peers;
    this.router = router;
    this.nccl = nccl;
    outgoing = new Headers(peers.allocate(HEADER_BYTES), peers.allocate(HEADER_BYTES));
    incoming = new Headers(peers.allocate(HEADER_BYTES), peers.allocate(HEADER_BYTES));
  }

  /** All ranks take the back ends in one order, so a ring of mixed sizes can't deadlock. */
  void run(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    device.synchronize();
    exchangeHeaders(out, in);
    if (by(Backend.NCCL, out).isPresent() || by(Backend.NCCL, in).isPresent()) {
      nccl.orElseThrow().transfer(by(Backend.NCCL, out), by(Backend.NCCL, in));
    }
    direct(by(Backend.IPC, out), by(Backend.IPC, in));
    throughHost(by(Backend.HOST, out), by(Backend.HOST, in));
  }

  @Override
  public void close() {
    unpin.run();
  }

  private Optional<TransferEnd> by(Backend backend, Optional<TransferEnd> message) {
    return message
        .filter(m -> m.region().bytes() > 0)
        .filter(m -> router.backend(Collective.SEND_RECEIVE, m.region().bytes()) == backend);
  }

  private void exchangeHeaders(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    by(Backend.IPC, out)
        .map(TransferEnd::region)
        .ifPresent(
            region ->
                Peers.bytes(outgoing.ours().asSlice(CallAgreement.BYTES))
                    .putLong(region.offset())
                    .put(device.cuda().export(region.allocation())));
    List<Request> sending = startHeaders(out, outgoing, Peers.OFFER_TAG, Peers.REQUEST_TAG);
    List<Request> receiving = startHeaders(in, incoming, Peers.REQUEST_TAG, Peers.OFFER_TAG);
    out.ifPresent(message -> compare(message.peer(), outgoing, sending));
    in.ifPresent(message -> compare(message.peer(), incoming, receiving));
  }

  private List<Request> startHeaders(
      Optional<TransferEnd> end, Headers headers, int ourTag, int theirTag) {
    if (end.isEmpty()) {
      return List.of();
    }
    TransferEnd message = end.get();
    long count = message.region().bytes() / message.type().bytes();
    CallSignature signature =
        new CallSignature(Collective.SEND_RECEIVE, message.type(), Reduction.SUM, 0, count);
    Peers.bytes(headers.ours()).putLong(signature.kind()).putLong(count);
    return List.of(
        peers.receive(headers.theirs(), message.peer(), theirTag),
        peers.send(headers.ours(), message.peer(), ourTag));
  }

  private void compare(int peer, Headers headers, List<Request> requests) {
    peers.await("rank " + peer, requests);
    CallAgreement.requireSame(peers.rank(), headers.ours(), peer, headers.theirs());
  }

  /** The receiver copies from the sender's buffer, and then tells it so. */
  private void direct(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    List<Request> receipts = new ArrayList<>();
    MemorySegment nothing = outgoing.theirs().asSlice(0, 0);
    if (in.isPresent()) {
      TransferEnd message = in.get();
      if (message.peer() == peers.rank()) {
        // A process can't map its own memory.
        device.context().copy(device.streamHandle(), out.orElseThrow().region(), message.region());
        device.synchronize();
      } else {
        fetch(message.region());
      }
      receipts.add(peers.send(nothing, message.peer(), Peers.DONE_TAG));
    }
    out.ifPresent(message -> receipts.add(peers.receive(nothing, message.peer(), Peers.DONE_TAG)));
    peers.await("the receiver to copy the buffer", receipts);
  }

  private void fetch(DeviceRegion to) {
    ByteBuffer offer = Peers.bytes(incoming.theirs().asSlice(CallAgreement.BYTES));
    long offset = offer.getLong();
    byte[] handle = new byte[CudaContext.IPC_HANDLE_BYTES];
    offer.get(handle);
    long address = device.cuda().map(handle);
    try {
      device.cuda().copy(device.streamHandle(), address + offset, to);
      device.synchronize();
    } finally {
      device.cuda().unmap(address);
    }
  }

  private void throughHost(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    long chunk = router.thresholds().hostChunk();
    for (long done = 0; ; done += chunk) {
      Optional<DeviceRegion> leaving = rest(out, done, chunk);
      Optional<DeviceRegion> arriving = rest(in, done, chunk);
      if (leaving.isEmpty() && arriving.isEmpty()) {
        return;
      }
      List<Request> requests = new ArrayList<>();
      if (arriving.isPresent()) {
        MemorySegment inbox = chunks().asSlice(0, arriving.get().bytes());
        requests.add(peers.receive(inbox, in.orElseThrow().peer(), Peers.DATA_TAG));
      }
      if (leaving.isPresent()) {
        MemorySegment outbox = chunks().asSlice(chunk, leaving.get().bytes());
        device.download(leaving.get(), outbox);
        device.synchronize();
        requests.add(peers.send(outbox, out.orElseThrow().peer(), Peers.DATA_TAG));
      }
      peers.await("the other rank's data", requests);
      arriving.ifPresent(region -> device.upload(chunks(), region));
      device.synchronize();
    }
  }

  private static Optional<DeviceRegion> rest(Optional<TransferEnd> message, long done, long most) {
    return message
        .map(TransferEnd::region)
        .filter(region -> region.bytes() > done)
        .map(region -> region.slice(done, Math.min(most, region.bytes() - done)));
  }

  /** A chunk for arriving data, then one for leaving data. */
  private MemorySegment chunks() {
    if (chunks.byteSize() == 0) {
      chunks = peers.allocate(2 * router.thresholds().hostChunk());
      unpin = device.context().pin(chunks.address(), chunks.byteSize());
    }
    return chunks;
  }
}
