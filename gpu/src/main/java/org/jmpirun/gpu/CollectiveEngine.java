package org.jmpirun.gpu;

/** A back end's way to carry out collectives. It is never given an empty one. */
interface CollectiveEngine extends AutoCloseable {

  /** Runs before the ranks agree on the call. */
  default void prepare(CollectiveCall call) {}

  /** Runs once they have agreed, and returns when this rank's result is complete. */
  void run(CollectiveCall call);

  /** Lets go of what belongs to other ranks, before these hear that this one is closing. */
  default void detach() {}

  @Override
  void close();
}
