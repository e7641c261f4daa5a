package org.jmpirun.gpu;

/** Decides how each call is carried out. All ranks of a communicator hold equal routers. */
record CallRouter(BackendChoice choice, Thresholds thresholds, int ranks, boolean shareMemory) {
  private static final long CACHE_LINE = 64;

  Backend backend(Collective collective, long bytes) {
    boolean ipcSend = choice.backend() == Backend.IPC && collective == Collective.SEND_RECEIVE;
    long least = ipcSend ? thresholds.ipcSendMin() : thresholds.deviceMin();
    return bytes < least ? Backend.HOST : choice.backend();
  }

  /** What one rank hands another in a round of the host back end. */
  long partBytes() {
    return Math.max(CACHE_LINE, thresholds.hostChunk() / ranks / CACHE_LINE * CACHE_LINE);
  }

  boolean isOneShot(long bytes) {
    return bytes <= Math.min(thresholds.oneShotMax(), partBytes());
  }

  boolean usesSharedMemory(long bytes) {
    return shareMemory && bytes >= thresholds.sharedMemoryMin();
  }

  Route route(Collective collective, long bytes) {
    Backend backend = backend(collective, bytes);
    String algorithm =
        switch (backend) {
          case NCCL -> "library";
          case IPC -> collective == Collective.SEND_RECEIVE ? "direct_copy" : "leader_kernel";
          case HOST -> hostAlgorithm(collective, bytes);
        };
    boolean best = backend == choice.backend();
    return new Route(
        backend, algorithm, best ? choice.reason() : "below the threshold for " + choice.backend());
  }

  private String hostAlgorithm(Collective collective, long bytes) {
    String carrier = usesSharedMemory(bytes) ? "_shared_memory" : "_mpi";
    return switch (collective) {
      case ALL_REDUCE, REDUCE, BROADCAST -> (isOneShot(bytes) ? "one_shot" : "two_shot") + carrier;
      case ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL -> "pairwise" + carrier;
      case SEND_RECEIVE -> "chunks_mpi";
    };
  }
}
