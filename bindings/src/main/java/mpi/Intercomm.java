package mpi;

import org.jspecify.annotations.Nullable;

/** A communicator between two groups. The ranks named in its calls are those of the other group. */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Intercomm extends Comm {
  private static @Nullable Intercomm parent;

  /** Wraps a handle. */
  protected Intercomm(long handle) {
    super(handle);
  }

  /** Wraps the handle and the request of a duplication under way. */
  protected Intercomm(long[] commRequest) {
    super(commRequest);
  }

  @Override
  public Intercomm clone() {
    return (Intercomm) super.clone();
  }

  @Override
  public Intercomm dup() throws MPIException {
    return withAttributes(new Intercomm(dup(live())));
  }

  @Override
  public Intercomm iDup() throws MPIException {
    return withAttributes(new Intercomm(iDup(live())));
  }

  @Override
  public Intercomm dupWithInfo(@Nullable Info info) throws MPIException {
    return withAttributes(new Intercomm(dupWithInfo(live(), Info.optional(info))));
  }

  /** The link to the processes that spawned this one; a null handle if there is none. */
  public static synchronized Intercomm getParent() throws MPIException {
    // One object, so that no second one can outlive the handle.
    long current = Routine.Comm_get_parent.result();
    if (parent == null) {
      parent = new Intercomm(current);
      if (!parent.isNull()) {
        FatalErrors.adopt(parent);
      }
    }
    return parent;
  }

  /** The number of processes in the other group. */
  public int getRemoteSize() throws MPIException {
    return Routine.Comm_remote_size.intResult(live());
  }

  /** The other group. */
  public Group getRemoteGroup() throws MPIException {
    return new Group(Routine.Comm_remote_group.result(live()));
  }

  /** Joins both groups in one communicator, where the group that passes false comes first. */
  public Intracomm merge(boolean high) throws MPIException {
    return new Intracomm(Routine.Intercomm_merge.result(live(), high ? 1 : 0));
  }
}
