package org.jmpirun.launcher.stacks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.launcher.stacks.ThreadStack.Frame;

/**
 * An unwound thread, and which of its frames a user wants to see.
 *
 * @param frames innermost first; at least one
 */
record NativeThread(int id, String name, List<NativeFrame> frames) {
  /** The libraries proper, their Fortran and C++ layers, and our recorder. */
  private static final Pattern MPI_LIBRARY =
      Pattern.compile("lib(mpi(ch|fort|_|cxx|\\.)|jmpirun-recorder).*");

  /** With C++'s, through which an uncaught exception comes to {@code abort}. */
  private static final Pattern C_LIBRARY =
      Pattern.compile("lib(c[.-]|pthread|stdc\\+\\+|gcc_s).*|\\[vdso]");

  /** MPICH's {@code MPI_Recv} may jump to {@code internal_Recv}, and so leave no frame. */
  private static final Pattern MPI_CALL = Pattern.compile("(?:P?MPI|internal)_([A-Z][a-z_0-9]+)");

  /** Fortran's names, such as {@code pmpi_recv_}, {@code mpi_recv_f08_} and {@code ompi_recv_f}. */
  private static final Pattern FORTRAN_CALL =
      Pattern.compile("(?:p?mpi_([a-z_]+?)(?:_f08(?:ts)?)?_+|ompi_([a-z_]+)_f)");

  private static final Set<String> BEFORE_MAIN = Set.of("_start", "__libc_start_main");

  /** The call's name in C, or "MPI" where the library has no symbol for it. */
  Optional<String> mpiCall() {
    int entry = mpiEntry();
    if (entry < 0) {
      return Optional.empty();
    }
    for (NativeFrame frame : frames.subList(0, entry + 1).reversed()) {
      Matcher c = MPI_CALL.matcher(frame.function());
      Matcher fortran = FORTRAN_CALL.matcher(frame.function());
      if (c.matches()) {
        return Optional.of("MPI_" + c.group(1));
      } else if (fortran.matches()) {
        String name = fortran.group(fortran.group(1) != null ? 1 : 2);
        return Optional.of("MPI_" + Character.toUpperCase(name.charAt(0)) + name.substring(1));
      }
    }
    return Optional.of("MPI");
  }

  /** Whether the program has called MPI here. A thread of the library's own has no such caller. */
  boolean isInMpi() {
    int entry = mpiEntry();
    return entry >= 0 && entry < withoutStartUp().size() - 1;
  }

  /** From the call into MPI or into the C library outwards, so that alike ranks compare equal. */
  List<Frame> shownWhileRunning() {
    List<NativeFrame> own = withoutStartUp();
    List<Frame> shown = new ArrayList<>();
    int entry = mpiEntry();
    int next;
    if (entry >= 0 && !isInCallback(entry)) {
      shown.add(Frame.named(mpiCall().orElseThrow()));
      next = entry + 1;
    } else {
      next = Math.max(0, firstOutsideCLibrary(own) - 1);
      NativeFrame innermost = own.get(next++);
      shown.add(new Frame(innermost.shortName(), innermost.describe(false)));
    }
    own.stream().skip(next).map(NativeThread::exactly).forEach(shown::add);
    return shown;
  }

  /** Keeps MPI's insides, where the fault may be, but not those of {@code abort} or the like. */
  List<Frame> shownAfterCrash() {
    List<NativeFrame> own = withoutStartUp();
    int first = Math.max(0, firstOutsideCLibrary(own) - 1);
    return own.stream().skip(first).map(NativeThread::exactly).toList();
  }

  private static Frame exactly(NativeFrame frame) {
    return new Frame(frame.shortName(), frame.describe(true));
  }

  /** The outermost frame of the MPI library, or -1. A static program has only the PMPI names. */
  private int mpiEntry() {
    for (int i = frames.size() - 1; i >= 0; i--) {
      NativeFrame frame = frames.get(i);
      if (MPI_LIBRARY.matcher(frame.file()).matches() || frame.function().startsWith("PMPI_")) {
        return i;
      }
    }
    return -1;
  }

  /** Whether MPI has called the program back, as for a reduction of its own. */
  private boolean isInCallback(int entry) {
    if (entry + 1 == frames.size()) {
      return false;
    }
    String caller = frames.get(entry + 1).file();
    return !caller.equals(frames.get(entry).file())
        && !C_LIBRARY.matcher(caller).matches()
        && frames.subList(0, entry).stream().anyMatch(frame -> frame.file().equals(caller));
  }

  /** Drops what the C library does before it calls {@code main} or a thread's function. */
  private List<NativeFrame> withoutStartUp() {
    int end = frames.size();
    // A stripped program has no name for _start, but it is the only frame beyond the C library's.
    if (end > 2 && BEFORE_MAIN.contains(frames.get(end - 2).function())) {
      end--;
    }
    while (end > 1 && isStartUp(frames.get(end - 1))) {
      end--;
    }
    return end == 1 && isStartUp(frames.getFirst()) ? frames : frames.subList(0, end);
  }

  private static boolean isStartUp(NativeFrame frame) {
    return BEFORE_MAIN.contains(frame.function()) || C_LIBRARY.matcher(frame.file()).matches();
  }

  private static int firstOutsideCLibrary(List<NativeFrame> frames) {
    for (int i = 0; i < frames.size(); i++) {
      if (!C_LIBRARY.matcher(frames.get(i).file()).matches()) {
        return i;
      }
    }
    return 0;
  }
}
