package org.jmpirun.gpu;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import mpi.Intracomm;
import org.jmpirun.gpu.ffi.Nccl;
import org.jmpirun.gpu.peers.MessageStaging;
import org.jmpirun.gpu.peers.Peers;
import org.jmpirun.gpu.peers.SharedMemoryStaging;
import org.jmpirun.gpu.peers.Staging;
import org.jspecify.annotations.Nullable;

/** One rank's side of a device communicator, from making it to closing it. */
final class CommunicatorState {
  /** Short, since a rank that closes on its way out with an exception should not be held up. */
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

  private static final AtomicBoolean FALLBACK_REPORTED = new AtomicBoolean();

  private final DeviceContext device;
  private final Peers peers;
  private final CallRouter router;
  private final CallAgreement agreement;
  private final Optional<CollectiveEngine> deviceEngine;
  private final DeviceTransfers transfers;

  /** By whether they use shared memory. Each is made when first needed, as it pins memory. */
  private final Map<Boolean, CollectiveEngine> hostEngines = new HashMap<>();

  private final List<SharedMemoryStaging> sharedMemory = new ArrayList<>();
  private @Nullable Throwable failure;

  private CommunicatorState(DeviceContext device, Peers peers, RankDevice self) {
    this.device = device;
    this.peers = peers;
    List<RankDevice> members = gatherDevices(self);
    Thresholds thresholds = Thresholds.parse(members.getFirst().tuning());
    // Ranks of one host compare their calls in shared memory, which is faster than MPI.
    Optional<SharedMemoryStaging> controlBoxes =
        members.stream().allMatch(member -> member.host().equals(self.host()))
            ? share(CallAgreement.BYTES + IpcMappings.NOTE_BYTES)
            : Optional.empty();
    BackendChoice choice =
        BackendChoice.among(
            members,
            controlBoxes.isPresent(),
            () -> peers.gather(Inventory.collectiveLibrary(self.api()).orElse("none")));
    Optional<NcclEngine> nccl = Optional.empty();
    if (choice.backend() == Backend.NCCL) {
      Nccl library = Nccl.load(self.api().name(), GpuException::new).orElseThrow();
      NcclEngine engine = new NcclEngine(device, peers, library);
      Optional<String> refusal = engine.connect();
      if (refusal.isPresent()) {
        choice = BackendChoice.insteadOf(Backend.NCCL, self.demanded().isPresent(), refusal.get());
      } else {
        nccl = Optional.of(engine);
      }
    }
    if (choice.isFallback() && peers.rank() == 0 && !FALLBACK_REPORTED.getAndSet(true)) {
      System.err.println(
          "jmpirun: device collectives go through host memory, many times slower, because "
              + choice.reason());
    }
    router = new CallRouter(choice, thresholds, peers.size(), controlBoxes.isPresent());
    agreement = new CallAgreement(peers, controlBoxes);

    deviceEngine =
        choice.backend() == Backend.IPC
            ? Optional.of(new IpcEngine(device, peers, controlBoxes.orElseThrow()))
            : nccl.map(engine -> engine);
    transfers = new DeviceTransfers(device, peers, router, nccl);
  }

  static CommunicatorState open(
      Intracomm ranks, DeviceContext device, RankDevice self, Duration limit) {
    Peers peers = new Peers(ranks, limit, GpuException::new);
    try {
      return new CommunicatorState(device, peers, self);
    } catch (RuntimeException | Error e) {
      peers.announce(e);
      throw e;
    }
  }

  int rank() {
    return peers.rank();
  }

  int size() {
    return peers.size();
  }

  Route route(Collective collective, long bytes) {
    return router.route(collective, bytes);
  }

  /** Runs a call so that its failure here ends it on the other ranks too. */
  void guarded(Runnable call) {
    if (failure != null) {
      throw new GpuException(
          "this communicator failed earlier. Close it and make another.", failure);
    }
    try {
      call.run();
    } catch (RuntimeException | Error e) {
      failure = e;
      peers.announce(e);
      throw e;
    }
  }

  void run(CollectiveCall call) {
    CallSignature signature = call.signature();
    long bytes = signature.bytes();
    Optional<CollectiveEngine> onDevice =
        deviceEngine.filter(
            _ -> bytes > 0 && router.backend(signature.collective(), bytes) != Backend.HOST);
    onDevice.ifPresent(engine -> engine.prepare(call));
    agreement.reach(signature.kind(), signature.count());
    if (bytes > 0) {
      onDevice.orElseGet(() -> hostEngine(router.usesSharedMemory(bytes))).run(call);
    }
  }

  void transfer(Optional<TransferEnd> out, Optional<TransferEnd> in) {
    transfers.run(out, in);
  }

  void close() {
    deviceEngine.ifPresent(CollectiveEngine::detach);
    boolean allClosing = failure == null && othersCloseToo();
    deviceEngine.ifPresent(CollectiveEngine::close);
    device.synchronize(); // A failed call may have left copies queued.
    hostEngines.values().forEach(CollectiveEngine::close);
    transfers.close();
    sharedMemory.forEach(SharedMemoryStaging::close);
    if (allClosing) {
      peers.free();
    }
  }

  /** A rank that is in another call instead finds that out itself, and throws. */
  private boolean othersCloseToo() {
    peers.shortenLimit(CLOSE_LIMIT);
    try {
      agreement.reach(CallSignature.CLOSE, 0);
      return true;
    } catch (GpuException lateOrFailed) {
      return false;
    }
  }

  private List<RankDevice> gatherDevices(RankDevice self) {
    Optional<String> mixed = BackendChoice.difference(peers.gather(RankDevice.RELEASE));
    if (mixed.isPresent()) {
      throw new GpuException(
          "ranks run different releases of jmpirun's GPU library: %s. Install one on all hosts."
              .formatted(mixed.get()));
    }
    return peers.gather(self.text()).stream().map(RankDevice::parse).toList();
  }

  private CollectiveEngine hostEngine(boolean shared) {
    return hostEngines.computeIfAbsent(
        shared, _ -> new HostEngine(device, router, staging(shared), peers.rank()));
  }

  private Staging staging(boolean shared) {
    if (!shared) {
      return new MessageStaging(peers, router.partBytes());
    }
    return share(router.partBytes() * peers.size())
        .orElseThrow(() -> new GpuException("cannot map shared memory. Lower host_chunk."));
  }

  private Optional<SharedMemoryStaging> share(long boxBytes) {
    Optional<SharedMemoryStaging> boxes = SharedMemoryStaging.create(peers, boxBytes);
    boxes.ifPresent(sharedMemory::add);
    return boxes;
  }
}
