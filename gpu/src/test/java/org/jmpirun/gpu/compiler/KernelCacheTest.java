package org.jmpirun.gpu.compiler;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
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
