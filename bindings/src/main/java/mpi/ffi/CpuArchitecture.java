package mpi.ffi;

/** This machine's kind of processor. */
public final class CpuArchitecture {
  /** As {@code uname -m} prints it. */
  public static final String NAME = System.getProperty("os.arch").replace("amd64", "x86_64");

  private CpuArchitecture() {}
}
