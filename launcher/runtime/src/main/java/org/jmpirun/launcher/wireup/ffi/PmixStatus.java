package org.jmpirun.launcher.wireup.ffi;

/** Values of {@code pmix_status_t}. */
final class PmixStatus {
  static final int SUCCESS = 0;
  static final int ERROR = -1;
  static final int PROC_ABORTED = -7;
  static final int NOT_FOUND = -46;

  /** Done already, so that no callback follows. */
  static final int OPERATION_SUCCEEDED = -157;

  private PmixStatus() {}
}
