package org.jmpirun.mpj.api;

import java.util.function.Supplier;

/** A send or receive that is set up once and started many times. */
public class Prequest extends Request {
  private final Supplier<Transfer> starter;

  Prequest(Supplier<Transfer> starter) {
    super(null);
    this.starter = starter;
  }

  /** A send takes what its array holds now. */
  public void Start() throws MPIException {
    if (transfer instanceof IncomingMessage) {
      throw new MPIException("the receive is still active: call Wait before starting it again");
    }
    transfer = starter.get();
  }

  public static void Startall(Prequest[] requests) throws MPIException {
    for (Prequest request : requests) {
      request.Start();
    }
  }
}
