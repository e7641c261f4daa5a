package mpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpi.ffi.CpuArchitecture;

/** The content of {@link MPI#INFO_ENV}: the library's keys, and the standard ones that it lacks. */
final class EnvironmentInfo {
  private EnvironmentInfo() {}

  /** A copy of the library's own, with the keys added. */
  static Info complete(long libraryInfo) throws MPIException {
    Info info = new Info(Routine.Info_dup.result(libraryInfo));
    for (Map.Entry<String, String> entry : standardKeys().entrySet()) {
      if (info.get(entry.getKey()) == null && !entry.getValue().isEmpty()) {
        info.set(entry.getKey(), shortened(entry.getValue()));
      }
    }
    return info;
  }

  private static Map<String, String> standardKeys() throws MPIException {
    List<String> words = commandLine();
    String ranks = Integer.toString(MPI.COMM_WORLD.getSize());
    Map<String, String> keys = new LinkedHashMap<>();
    keys.put("command", String.valueOf(Path.of(words.getFirst()).getFileName()));
    keys.put("argv", String.join(" ", words.subList(1, words.size())));
    keys.put("maxprocs", ranks);
    keys.put("soft", ranks);
    keys.put("host", MPI.getProcessorName());
    keys.put("arch", CpuArchitecture.NAME);
    keys.put("wdir", Path.of("").toAbsolutePath().toString());
    keys.put("thread_level", "MPI_THREAD_" + threadLevel());
    return keys;
  }

  /** {@link ProcessHandle} gives no arguments where they fill more than a page. */
  private static List<String> commandLine() throws MPIException {
    try {
      byte[] line = Files.readAllBytes(Path.of("/proc/self/cmdline"));
      return List.of(new String(line, UTF_8).split("\0"));
    } catch (IOException e) {
      throw new MPIException(e);
    }
  }

  private static String threadLevel() throws MPIException {
    List<Integer> levels =
        List.of(MPI.THREAD_SINGLE, MPI.THREAD_FUNNELED, MPI.THREAD_SERIALIZED, MPI.THREAD_MULTIPLE);
    return List.of("SINGLE", "FUNNELED", "SERIALIZED", "MULTIPLE")
        .get(levels.indexOf(MPI.queryThread()));
  }

  /** As many whole characters as a value has room for. */
  private static String shortened(String value) {
    CharBuffer characters = CharBuffer.wrap(value);
    UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(MPI.MAX_INFO_VAL - 1), true);
    return characters.flip().toString();
  }
}
