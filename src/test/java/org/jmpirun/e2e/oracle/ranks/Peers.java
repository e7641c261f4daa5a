package org.jmpirun.e2e.oracle.ranks;

import java.util.List;
import mpi.Comm;
import mpi.Intercomm;
import mpi.MPI;

/**
 * A communicator, and who is in it by the oracle's own reckoning. Lists hold ranks of the world.
 *
 * @param all both groups of an intercommunicator
 * @param remote the other group, or else the same as {@code local}
 * @param incoming the edge of each block that this rank receives in an all-to-all, in order
 */
record Peers(
    Comm comm,
    int self,
    List<Integer> all,
    List<Integer> local,
    List<Integer> remote,
    List<Edge> incoming,
    List<Edge> outgoing) {

  static Peers groups(
      Comm comm, int self, List<Integer> all, List<Integer> local, List<Integer> remote) {
    return new Peers(
        comm,
        self,
        all,
        local,
        remote,
        remote.stream().map(peer -> new Edge(peer, self, 0)).toList(),
        remote.stream().map(peer -> new Edge(self, peer, 0)).toList());
  }

  Peers withTopology(Comm topology, List<Edge> in, List<Edge> out) {
    return new Peers(topology, self, all, local, remote, in, out);
  }

  int rank() {
    return local.indexOf(self);
  }

  int size() {
    return local.size();
  }

  boolean isInter() {
    return comm instanceof Intercomm;
  }

  /** Whether this rank sends a block to such a root, or gets one from it. */
  boolean faces(int root) {
    return remote.contains(root);
  }

  int rootArgument(int root) {
    if (faces(root)) {
      return remote.indexOf(root);
    }
    return root == self ? MPI.ROOT : MPI.PROC_NULL;
  }
}
