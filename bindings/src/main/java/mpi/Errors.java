package mpi;

import mpi.ffi.Constant;
import mpi.ffi.MpiLibrary;
import org.jspecify.annotations.Nullable;

/** Makes exceptions of MPI's error codes and of the bindings' own checks. */
final class Errors {
  private Errors() {}

  static void check(int code) throws MPIException {
    if (code != 0) {
      int errorClass = classOf(code);
      throw new MPIException(
          errorClass, errorClass, Routine.Error_string.textResult(Constant.MAX_ERROR_STRING, code));
    }
  }

  /** MPICH packs details into its codes, so only the class compares with {@code MPI.ERR_*}. */
  static int classOf(int code) throws MPIException {
    return code == 0 ? 0 : Routine.Error_class.intResult(code);
  }

  /** On any other library, the class equals none that a call can give. */
  static int ofOpenMpiAlone(int errorClass) {
    return MpiLibrary.isOpenMpi() ? errorClass : -errorClass;
  }

  static MPIException of(Constant errorClass, String message) {
    return new MPIException(
        errorClass.value(), errorClass.value(), "MPI_" + errorClass + ": " + message);
  }

  static MPIException nullHandle(Constant errorClass, String what) {
    return of(errorClass, "the " + what + " is a null handle: it was freed, or never made");
  }

  static MPIException predefined(Constant errorClass, String what) {
    return of(errorClass, "a predefined " + what + " cannot be freed");
  }

  static int requireCount(int count) throws MPIException {
    if (count < 0) {
      throw of(Constant.ERR_COUNT, "the count " + count + " is negative");
    }
    return count;
  }

  /** MPI would read past the end of an array that has fewer entries than it expects. */
  static void requireLength(String what, int length, int needed) throws MPIException {
    if (length < needed) {
      throw of(Constant.ERR_ARG, what + " has " + length + " entries, but needs " + needed);
    }
  }

  /** Goes by the name, since the GPU library builds on this one. */
  static void refuseDeviceBuffer(@Nullable Object buffer) throws MPIException {
    if (buffer != null && buffer.getClass().getName().equals("org.jmpirun.gpu.DeviceBuffer")) {
      throw of(
          Constant.ERR_BUFFER,
          "a DeviceBuffer is in a device's memory, which Comm cannot reach: use"
              + " DeviceCommunicator.of(comm, device), or read it into an array first");
    }
  }
}
