package org.jmpirun.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jmpirun.base.AtomicFiles;
import org.jmpirun.base.Installation;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.UserFolders;
import org.jmpirun.providers.elf.Linkage;
import org.jmpirun.providers.ffi.LibraryProbeMain;

/**
 * Runs {@link LibraryProbeMain} and caches its answer. An answer is reused while the question, the
 * variables that the libraries read and every file that they loaded are unchanged.
 */
public final class LibraryProbe {
  public static final Duration LIMIT = Duration.ofSeconds(30);

  private static final List<String> LIBRARY_VARIABLES =
      List.of("LD_LIBRARY_PATH", "FI_", "UCX_", "PSM", "HFI_", "IBV_", "RDMAV_", "I_MPI_ROOT");

  /** Lines of the form {@code key=value}. */
  public record Answer(List<String> lines) {
    public List<String> all(String key) {
      String start = key + "=";
      return lines.stream()
          .filter(line -> line.startsWith(start))
          .map(line -> line.substring(start.length()))
          .toList();
    }

    public Optional<String> first(String key) {
      return all(key).stream().findFirst();
    }
  }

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
   * A failure is the answer's {@code failure} line, and is never cached.
   *
   * @param circumstances whatever else the answer depends on
   */
  public Answer ask(List<String> question, String circumstances) {
    String key =
        String.join(
                " ",
                Installation.version(),
                question.toString(),
                variables.toString(),
                circumstances,
                stamp(Linkage.SYSTEM_INDEX.toString()))
            .replace('\n', ' ');
    Path entry =
        cacheFolder.resolve(question.getFirst() + "-" + Integer.toHexString(key.hashCode()));
    return recall(entry, key).orElseGet(() -> remember(entry, key, run(question)));
  }

  /** Changes when the file is replaced, or when a folder's list of files changes. */
  public static String stamp(String path) {
    File file = new File(path);
    return file.length() + ":" + file.lastModified();
  }

  private static Optional<Answer> recall(Path entry, String key) {
    try {
      Answer answer = new Answer(Files.readAllLines(entry));
      boolean current =
          answer.all("key").equals(List.of(key)) && answer.all("stamp").equals(stamps(answer));
      return current && answer.first("end").isPresent() ? Optional.of(answer) : Optional.empty();
    } catch (IOException notCached) {
      return Optional.empty();
    }
  }

  private static Answer remember(Path entry, String key, Answer answer) {
    if (answer.first("failure").isPresent()) {
      return answer;
    }
    List<String> lines = new ArrayList<>(List.of("key=" + key));
    stamps(answer).forEach(stamp -> lines.add("stamp=" + stamp));
    lines.addAll(answer.lines());
    try {
      AtomicFiles.write(entry, String.join("\n", lines).getBytes(UTF_8));
    } catch (IOException readOnlyCache) {
      // The next launch probes again, and loses nothing but time.
    }
    return answer;
  }

  private static List<String> stamps(Answer answer) {
    return answer.all("file").stream().map(LibraryProbe::stamp).toList();
  }

  private Answer run(List<String> question) {
    ProcessBuilder builder = ProbeJvm.builder(LibraryProbeMain.class, question, variables);
    SignalProtection.settings().forEach(s -> builder.environment().put(s.name(), s.value()));
    try {
      return await(builder.start(), question.get(1));
    } catch (IOException e) {
      return failure("cannot start a JVM to probe " + question.get(1) + ": " + e.getMessage());
    }
  }

  private Answer await(Process child, String file) throws IOException {
    CompletableFuture<Boolean> late =
        child
            .onExit()
            .thenApply(_ -> false)
            .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete((_, _) -> child.toHandle().destroyForcibly());
    Answer answer =
        new Answer(
            new String(child.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith(LibraryProbeMain.MARK))
                .map(line -> line.substring(LibraryProbeMain.MARK.length()))
                .toList());
    if (answer.first("end").isPresent()) {
      return answer;
    }
    return failure(
        late.join()
            ? file + " gave no answer within " + limit.toSeconds() + " s"
            : file + " crashed when probed (exit code " + child.exitValue() + ")");
  }

  private static Answer failure(String reason) {
    return new Answer(List.of("failure=" + reason));
  }
}
