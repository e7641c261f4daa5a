/** MPI for Java: Open MPI's API and jmpirun's additions, on any MPI library. */
@SuppressWarnings("module") // The GPU library is built later.
module jmpirun.bindings {
  requires jdk.jfr;
  requires jdk.unsupported;

  exports mpi;
  exports mpi.ffi to
      jmpirun.gpu;
}
