package org.jmpirun.gpu.compiler;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.Jvm;
import org.jmpirun.gpu.ffi.KernelBinary;
import org.jmpirun.gpu.ffi.KernelParameter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
  private static final int JOBS = 3;
  private static final KernelBinary BINARY =
      new KernelBinary(
          "CUDA",
          new byte[] {1, 2, 3},
          Map.of("f", List.of(new KernelParameter(KernelParameter.Kind.FLOATING, 4))));

  @TempDir private Path folder;

  /** A job that, if it has to compile, goes on doing so until all jobs want the entry. */
  public static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]);
    note(folder.resolve("arrivals"));
    KernelBinary binary =
        cache(folder)
            .get(
                "key",
                () -> {
                  note(folder.resolve("compilations"));
                  while (folder.resolve("arrivals").toFile().length() < JOBS) {
                    LockSupport.parkNanos(10_000_000);
                  }
                  LockSupport.parkNanos(200_000_000);
                  return BINARY;
                });
    System.exit(binary.signatures().equals(BINARY.signatures()) ? 0 : 1);
  }

  @Test
  void concurrentJobsCompileOnce() throws Exception {
    List<Process> jobs = new ArrayList<>();
    for (int i = 0; i < JOBS; i++) {
      jobs.add(new ProcessBuilder(Jvm.command(KernelCacheTest.class, folder.toString())).start());
    }
    for (Process job : jobs) {
      assertThat(job.waitFor()).isZero();
    }
    assertThat(folder.resolve("compilations")).hasSize(1);
  }

  @Test
  void aDamagedEntryIsCompiledAgain() throws IOException {
    cache(folder).get("key", () -> BINARY);
    byte[] entry = Files.readAllBytes(folder.resolve("key"));
    entry[entry.length / 2] ^= 1;
    Files.write(folder.resolve("key"), entry);
    assertThat(cache(folder).find("key")).isEmpty();
    cache(folder).get("key", () -> BINARY);
    assertThat(cache(folder).find("key").orElseThrow())
        .usingRecursiveComparison()
        .isEqualTo(BINARY);
  }

  @Test
  void theEntriesUnusedLongestMakeRoomButNoOtherFiles() throws IOException {
    Path notes = stale("notes", 99);
    stale(key(0) + "123.draft", 9);
    for (int entry = 1; entry <= 4; entry++) {
      stale(key(entry), 9 - entry);
    }
    cache(folder).reserve(key(1));
    cache(folder).get(key(5), () -> BINARY);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactlyInAnyOrder(notes, file(1), file(3), file(4), file(5));
    }
  }

  @Test
  void findingAnEntryCountsAsUsingIt() throws IOException {
    cache(folder).get(key(0), () -> BINARY);
    Files.setLastModifiedTime(file(0), FileTime.fromMillis(0));
    for (int entry = 1; entry <= 4; entry++) {
      stale(key(entry), 9 - entry);
    }
    cache(folder).find(key(0));
    cache(folder).get(key(5), () -> BINARY);
    assertThat(file(0)).exists();
    assertThat(file(1)).doesNotExist();
  }

  @Test
  void theNumberOfSmallEntriesIsBoundedToo() throws IOException {
    for (int entry = 1; entry <= 4100; entry++) {
      Files.createFile(file(entry));
    }
    cache(folder).get(key(0), () -> BINARY);
    assertThat(folder.toFile().list().length).isBetween(4090, 4096);
    assertThat(file(0)).exists();
  }

  /** A sparse file that takes a quarter of the cache, and was last used so many days ago. */
  private Path stale(String name, int days) throws IOException {
    Path path = folder.resolve(name);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(64 << 20);
    }
    return Files.setLastModifiedTime(
        path, FileTime.from(Instant.now().minus(Duration.ofDays(days))));
  }

  private Path file(int entry) {
    return folder.resolve(key(entry));
  }

  private static String key(int entry) {
    return "%064x".formatted(entry);
  }

  private static KernelCache cache(Path folder) {
    return KernelCache.of(Map.of(Assignment.KERNEL_CACHE, folder.toString()));
  }

  private static void note(Path tally) {
    try {
      Files.writeString(tally, "|", CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
