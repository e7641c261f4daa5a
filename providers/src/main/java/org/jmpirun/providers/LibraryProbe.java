package org.jmpirun.providers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jmpirun.base.CacheFiles;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.UserFolders;
import org.jmpirun.providers.elf.Linkage;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.ffi.LibraryProbeMain;
import org.jmpirun.providers.ffi.LibraryProbeMain.Answer;
import org.jmpirun.providers.ffi.LibraryQuestion;

/**
 * Runs {@link LibraryProbeMain} and caches its answer. An answer is reused while the question, the
 * variables that the libraries read and every file that they loaded are unchanged.
 */
public final class LibraryProbe {
  public static final Duration LIMIT = Duration.ofSeconds(30);

  private static final List<String> LIBRARY_VARIABLES =
      List.of("LD_LIBRARY_PATH", "FI_", "UCX_", "PSM", "HFI_", "IBV_", "RDMAV_", "I_MPI_ROOT");

  /** The stamps are those that the answer's files had when it was given. */
  private record CacheEntry(String key, Answer answer, List<String> stamps) {}

  private final Map<String, String> variables = new TreeMap<>();
  private final Path cacheFolder;
  private final Duration limit;

  public LibraryProbe(Map<String, String> environment, Duration limit) {
    environment.forEach(
        (name, value) -> {
          if (LIBRARY_VARIABLES.stream().anyMatch(name::startsWith)) {
            variables.put(name, value);
          }
        });
    // It would hide the other providers, which a refusal offers instead.
    variables.remove("FI_PROVIDER");
    this.cacheFolder = UserFolders.cache(environment).resolve("probes");
    this.limit = limit;
  }

  /**
   * A failure is never cached.
   *
   * @param circumstances whatever else the answer depends on
   */
  public LibraryFacts ask(LibraryQuestion question, String circumstances) {
    String key =
        String.join(
            " ",
            Installation.version(),
            question.subject().name(),
            question.file(),
            question.symbols().toString(),
            variables.toString(),
            circumstances,
            stamp(Linkage.SYSTEM_INDEX.toString()));
    Path file = cacheFolder.resolve(question.subject() + "-" + Integer.toHexString(key.hashCode()));
    Optional<CacheEntry> cached =
        CacheFiles.read(file, CacheEntry.class)
            .filter(entry -> entry.key.equals(key) && entry.stamps.equals(stamps(entry.answer)));
    if (cached.isPresent()) {
      return cached.get().answer.facts();
    }
    Answer answer = run(question);
    if (answer.facts().failure().isEmpty()) {
      CacheFiles.write(file, CacheEntry.class, new CacheEntry(key, answer, stamps(answer)));
    }
    return answer.facts();
  }

  /** Changes when the file is replaced, or when a folder's list of files changes. */
  public static String stamp(String path) {
    File file = new File(path);
    return file.length() + ":" + file.lastModified();
  }

  private static List<String> stamps(Answer answer) {
    return answer.loadedFiles().stream().map(LibraryProbe::stamp).toList();
  }

  private Answer run(LibraryQuestion question) {
    Map<String, String> environment = new TreeMap<>(variables);
    SignalProtection.settings(true).forEach(s -> environment.put(s.name(), s.value()));
    String failure;
    try {
      ProbeJvm.Reply<Answer> reply = LibraryProbeMain.PROBE.ask(question, environment, limit);
      if (reply.answer().isPresent()) {
        return reply.answer().get();
      }
      OptionalInt exitCode = reply.run().exitCode();
      failure =
          exitCode.isEmpty()
              ? question.file() + " gave no answer within " + limit.toSeconds() + " s"
              : question.file() + " crashed when probed (exit code " + exitCode.getAsInt() + ")";
    } catch (IOException e) {
      failure = "cannot start a JVM to probe " + question.file() + ": " + e.getMessage();
    }
    return new Answer(LibraryFacts.failed(failure), List.of());
  }
}
