package mpi;

import mpi.ffi.Memory;

/**
 * The calls of {@link Comm} with which ranks outlive a failed one: Open MPI 5's user-level failure
 * mitigation, under {@code jmpirun --with-ft ulfm}. On another library they throw {@link
 * MPI#ERR_UNSUPPORTED_OPERATION}.
 *
 * <p>A call that needs a failed rank throws {@link MPI#ERR_PROC_FAILED}, provided that the error
 * handler is {@link MPI#ERRORS_RETURN}. Other ranks may not notice, so tell them with {@link
 * #revoke}.
 */
public sealed interface FaultTolerance permits Comm {
  /**
   * Makes every rank's present and future calls on this communicator throw {@link MPI#ERR_REVOKED},
   * but for those of this interface and {@code free}. One rank's call is enough.
   */
  default void revoke() throws MPIException {
    Routine.Comm_revoke.call(((Comm) this).live());
  }

  /** Whether this rank has heard of a {@link #revoke}. */
  default boolean isRevoked() throws MPIException {
    return Routine.Comm_is_revoked.flagResult(((Comm) this).live());
  }

  /** A communicator of the ranks that still live, in the same order. All of them call this. */
  default Comm shrink() throws MPIException {
    return new Comm(Routine.Comm_shrink.result(((Comm) this).live()));
  }

  /**
   * The bitwise and of the flags of the ranks that still live. All of them call this, and all have
   * the same outcome: they throw {@link MPI#ERR_PROC_FAILED} if there is a failure that some have
   * not acknowledged with {@link #ackFailed}.
   */
  default int agree(int flag) throws MPIException {
    try (Call call = Call.blocking()) {
      long slot = call.value(((Comm) this).live()).inOut(flag);
      call.run(Routine.Comm_agree);
      return Memory.getInt(slot);
    }
  }

  /** The members that this rank knows to have failed. */
  default Group getFailed() throws MPIException {
    return new Group(Routine.Comm_get_failed.result(((Comm) this).live()));
  }

  /**
   * Acknowledges the failures that this rank knows of, and returns their number. They then no
   * longer disturb {@link #agree}, or a receive from {@link MPI#ANY_SOURCE}.
   */
  default int ackFailed() throws MPIException {
    Comm comm = (Comm) this;
    return Routine.Comm_ack_failed.intResult(comm.live(), comm.getSize());
  }
}
