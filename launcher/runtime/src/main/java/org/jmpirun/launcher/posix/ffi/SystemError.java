package org.jmpirun.launcher.posix.ffi;

import java.io.IOException;

/** A failed system call. Its message is the C library's. */
public final class SystemError extends IOException {
  public static final int EPERM = 1;
  public static final int ENOENT = 2;
  public static final int ENOEXEC = 8;
  public static final int EACCES = 13;
  public static final int EPIPE = 32;

  private static final long serialVersionUID = 1;

  private final int errno;

  SystemError(int errno, String message) {
    super(message);
    this.errno = errno;
  }

  public int errno() {
    return errno;
  }
}
