package org.jmpirun.gpu;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** What was made on a device and is still open. Each is released once, at the latest with it. */
final class OpenResources {
  private final SequencedMap<Lease, Runnable> open = new LinkedHashMap<>();

  /** One resource's claim to be open. */
  final class Lease {
    private final String kind;
    private volatile boolean ended;

    private Lease(String kind) {
      this.kind = kind;
    }

    void requireOpen() {
      if (ended) {
        throw new IllegalStateException("this " + kind + " is closed");
      }
    }

    void end() {
      Runnable release = remove(this);
      ended = true;
      release.run();
    }
  }

  synchronized Lease add(String kind, Runnable release) {
    Lease lease = new Lease(kind);
    open.put(lease, release);
    return lease;
  }

  /** Releases the newest first, and all of them even after a fault has broken the device. */
  synchronized void releaseAll() {
    GpuException failure = null;
    while (!open.isEmpty()) {
      try {
        open.lastEntry().getKey().end();
      } catch (GpuException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private synchronized Runnable remove(Lease lease) {
    Runnable release = open.remove(lease);
    return release == null ? () -> {} : release;
  }
}
