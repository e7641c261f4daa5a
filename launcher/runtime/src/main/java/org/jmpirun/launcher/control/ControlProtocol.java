package org.jmpirun.launcher.control;

import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.posix.ffi.Processes;

/** The words on a control socket. A connection carries one request and its answer. */
final class ControlProtocol {
  static final String DESCRIBE = "describe";
  static final String STATUS = "status";
  static final String STACKS = "stacks";
  static final String STOP = "stop";

  /** The signal's name follows. */
  static final String SIGNAL = "signal ";

  /** An answer starts with one of these two. */
  static final String DONE = "done\n";

  static final String REFUSED = "refused\n";

  /** Ends an answer that is done, which may be cut short by the job's end. */
  static final String END = "\0";

  private ControlProtocol() {}

  /** A job's socket is named by this and the job's id. */
  static String socketPrefix() {
    // The jobs that train the start-up caches set this, to stay out of the user's list.
    String list = ThisProcess.environment().getOrDefault("_JMPIRUN_JOB_LIST", "jmpirun");
    return list + "/" + Integer.toUnsignedString(Processes.user()) + "/";
  }
}
