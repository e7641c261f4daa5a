package org.jmpirun.mpj.api;

/** A communicator between two groups. */
public class Intercomm extends Comm {
  Intercomm(Session session, mpi.Intercomm engine) {
    super(session, engine);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intercomm(session(), Engine.get(inter()::dup));
  }

  public int Remote_size() throws MPIException {
    return peers.Size();
  }

  public Group Remote_group() throws MPIException {
    return peers;
  }

  /** Both groups as one. The one that passes true comes last. */
  public Intracomm Merge(boolean high) throws MPIException {
    return new Intracomm(session(), Engine.get(() -> inter().merge(high)));
  }

  private mpi.Intercomm inter() {
    return (mpi.Intercomm) engine();
  }
}
