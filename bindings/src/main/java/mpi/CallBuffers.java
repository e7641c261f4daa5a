package mpi;

import org.jspecify.annotations.Nullable;

/** The caller's buffers in one {@link Call}. No routine takes more than three. */
final class CallBuffers {
  private final UserBuffer[] buffers = {new UserBuffer(), new UserBuffer(), new UserBuffer()};
  private int count;

  UserBuffer open(@Nullable Object buffer, Access access, boolean mustBeNative)
      throws MPIException {
    UserBuffer opened = buffers[count++];
    opened.open(buffer, access, mustBeNative);
    return opened;
  }

  /** Checks that MPI can compute with each, as numbers of that datatype. */
  void requireNumbersOf(Datatype type) throws MPIException {
    for (int i = 0; i < count; i++) {
      buffers[i].requireNumbersOf(type);
    }
  }

  boolean needCopyBack() {
    for (int i = 0; i < count; i++) {
      if (buffers[i].needsCopyBack()) {
        return true;
      }
    }
    return false;
  }

  /** Delivers the first bytes of what MPI wrote into copies. */
  void copyBack(long bytes) {
    for (int i = 0; i < count; i++) {
      if (buffers[i].needsCopyBack()) {
        buffers[i].copyBack(bytes);
      }
    }
  }

  /** Gives away those that need attention after a non-blocking call has returned. */
  void handOver(Retained retained) {
    for (int i = 0; i < count; i++) {
      if (buffers[i].needsTending()) {
        retained.tend(buffers[i]);
        buffers[i] = new UserBuffer();
      }
    }
  }

  void close() {
    while (count > 0) {
      buffers[--count].close();
    }
  }
}
