package org.jmpirun.providers.ffi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jmpirun.base.ffi.NativeLibrary;

/**
 * Asks a native library one question, in a process of its own: these libraries take over signal
 * handlers when they load, and a bad driver can crash or hang them.
 *
 * <p>The arguments are the subject, the file to load, and the subject's own words. Each fact is
 * printed as a line: {@link #MARK}, a key, {@code =} and a value.
 */
public final class LibraryProbeMain {
  /** Tells our lines from whatever the libraries print. */
  public static final String MARK = "jmpirun-probe ";

  /** The largest MPI_MAX_LIBRARY_VERSION_STRING of any ABI. */
  private static final int VERSION_BYTES = 8192;

  private LibraryProbeMain() {}

  public static void main(String[] arguments) throws IOException {
    List<String> words = List.of(arguments).subList(2, arguments.length);
    Optional<NativeLibrary> library = NativeLibrary.load(arguments[1]);
    if (library.isEmpty()) {
      print("failure", whyNotLoaded(arguments[1]));
    } else {
      switch (arguments[0]) {
        case "mpi" -> describeMpi(library.get(), words);
        case "libfabric" -> Libfabric.describe(library.get(), words.contains("newest"));
        case "ucx" -> Ucx.describe(library.get());
        default -> throw new IllegalArgumentException(arguments[0]);
      }
      printLoadedFiles();
    }
    print("end", "");
    // The libraries' exit handlers only cost time.
    Runtime.getRuntime().halt(0);
  }

  static void print(String key, String value) {
    System.out.println("\n" + MARK + key + "=" + value);
  }

  /** MPI allows this one call before MPI_Init. */
  private static void describeMpi(NativeLibrary mpi, List<String> symbols) {
    MemorySegment text = Arena.global().allocate(VERSION_BYTES);
    MemorySegment length = Arena.global().allocate(JAVA_INT);
    mpi.find("MPI_Get_library_version").ifPresent(f -> f.callInt(text.address(), length.address()));
    text.getString(0).lines().forEach(line -> print("text", line));
    symbols.stream().filter(s -> mpi.find(s).isPresent()).forEach(s -> print("symbol", s));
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

  /** The answer holds for as long as these files stay as they are. */
  private static void printLoadedFiles() throws IOException {
    String jdk = System.getProperty("java.home");
    Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains(" /") && line.contains(".so"))
        .map(line -> line.substring(line.indexOf(" /") + 1))
        .filter(file -> !file.startsWith(jdk))
        .distinct()
        .forEach(file -> print("file", file));
  }
}
