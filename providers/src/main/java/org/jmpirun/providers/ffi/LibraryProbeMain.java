package org.jmpirun.providers.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ffi.NativeLibrary;

/** The child JVM that loads a native library and answers a {@link LibraryQuestion}. */
public final class LibraryProbeMain {
  public static final ProbeJvm<LibraryQuestion, Answer> PROBE =
      new ProbeJvm<>(LibraryProbeMain.class, LibraryQuestion.class, Answer.class);

  /** The facts hold for as long as the files that were loaded stay as they are. */
  public record Answer(LibraryFacts facts, List<String> loadedFiles) {}

  /** The largest MPI_MAX_LIBRARY_VERSION_STRING of any ABI. */
  private static final int VERSION_BYTES = 8192;

  private LibraryProbeMain() {}

  public static void main(String[] arguments) throws IOException {
    PROBE.serve(question -> new Answer(facts(question), loadedFiles()));
  }

  private static LibraryFacts facts(LibraryQuestion question) {
    Optional<NativeLibrary> library = NativeLibrary.load(question.file());
    if (library.isEmpty()) {
      return LibraryFacts.failed(whyNotLoaded(question.file()));
    }
    return switch (question.subject()) {
      case MPI -> describeMpi(library.get(), question.symbols());
      case LIBFABRIC -> Libfabric.describe(library.get(), false);
      case NEWEST_LIBFABRIC -> Libfabric.describe(library.get(), true);
      case UCX -> Ucx.describe(library.get());
    };
  }

  /** MPI allows this one call before MPI_Init. */
  private static LibraryFacts describeMpi(NativeLibrary mpi, List<String> symbols) {
    MemorySegment text = Arena.global().allocate(VERSION_BYTES);
    MemorySegment length = Arena.global().allocate(JAVA_INT);
    mpi.find("MPI_Get_library_version").ifPresent(f -> f.callInt(text.address(), length.address()));
    return new LibraryFacts(
        text.getString(0), symbols.stream().filter(s -> mpi.find(s).isPresent()).toList(), "");
  }

  /** Only {@link System#load} passes on the dynamic linker's own words. */
  @SuppressWarnings("restricted")
  private static String whyNotLoaded(String file) {
    String reason = "the dynamic linker does not find it";
    try {
      if (file.startsWith("/")) {
        System.load(file);
      }
    } catch (UnsatisfiedLinkError e) {
      reason = String.valueOf(e.getMessage()).replace(file + ": ", "");
    }
    return file + " does not load (" + reason + ")";
  }

  private static List<String> loadedFiles() {
    String jdk = System.getProperty("java.home");
    return Sysroot.LIVE
        .read("proc/self/maps")
        .orElseThrow()
        .lines()
        .filter(line -> line.contains(" /") && line.contains(".so"))
        .map(line -> line.substring(line.indexOf(" /") + 1))
        .filter(file -> !file.startsWith(jdk))
        .distinct()
        .toList();
  }
}
