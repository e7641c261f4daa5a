package org.jmpirun.e2e.oracle.ranks;

import mpi.Group;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;
import org.jmpirun.e2e.oracle.cases.Synchronization;

/** Opens and closes an epoch in which this rank accesses one target, and some ranks access it. */
record Epoch(Win win, Synchronization sync, int target, int[] origins) {
  void open() throws MPIException {
    switch (sync) {
      case FENCE -> win.fence(0);
      case EXCLUSIVE_LOCK -> win.lock(MPI.LOCK_EXCLUSIVE, target, 0);
      case SHARED_LOCK -> win.lock(MPI.LOCK_SHARED, target, 0);
      case LOCK_ALL -> win.lockAll(0);
      case POST_START -> {
        try (Group all = win.getGroup();
            Group exposedTo = all.incl(origins);
            Group accessed = all.incl(new int[] {target})) {
          win.post(exposedTo, 0);
          win.start(accessed, 0);
        }
      }
    }
  }

  /** Makes the weakest call after which this rank may use its own buffers again. */
  void completeLocally() throws MPIException {
    switch (sync) {
      case FENCE -> win.fence(MPI.MODE_NOSUCCEED);
      case POST_START -> win.complete();
      case EXCLUSIVE_LOCK -> win.unlock(target);
      case SHARED_LOCK -> win.flush(target);
      case LOCK_ALL -> win.flushLocal(target);
    }
  }

  void close() throws MPIException {
    switch (sync) {
      case POST_START -> win.waitFor();
      case SHARED_LOCK -> win.unlock(target);
      case LOCK_ALL -> win.unlockAll();
      case FENCE, EXCLUSIVE_LOCK -> {}
    }
  }
}
