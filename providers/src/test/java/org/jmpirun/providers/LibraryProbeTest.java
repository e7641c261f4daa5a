package org.jmpirun.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jmpirun.providers.ffi.LibraryFacts;
import org.jmpirun.providers.ffi.LibraryQuestion;
import org.jmpirun.providers.ffi.LibraryQuestion.Subject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Probes tiny libraries that stand for an upgraded, a crashing and a hanging MPI. */
class LibraryProbeTest {
  @TempDir Path folder;

  @Test
  void anAnswerIsReusedUntilTheLibraryChanges() throws Exception {
    build("sprintf(text, \"1.0 in %d\", getpid());");
    String first = ask(LibraryProbe.LIMIT).version();
    assertThat(ask(LibraryProbe.LIMIT).version()).isEqualTo(first).startsWith("1.0");

    build("sprintf(text, \"2.0\");");
    assertThat(ask(LibraryProbe.LIMIT).version()).isEqualTo("2.0");
  }

  @Test
  void aDamagedOrUnwritableCacheOnlyCostsTime() throws Exception {
    build("sprintf(text, \"1.0\");");
    ask(LibraryProbe.LIMIT);
    try (Stream<Path> entries = Files.list(folder.resolve("jmpirun/probes"))) {
      Path entry = entries.findFirst().orElseThrow();
      Files.delete(entry);
      Files.createDirectories(entry.resolve("in the way"));
    }
    assertThat(ask(LibraryProbe.LIMIT).version()).isEqualTo("1.0");
  }

  @Test
  void aCrashIsReportedAndNotRemembered() throws Exception {
    build("*(volatile int *) 0 = 1;");
    assertThat(ask(LibraryProbe.LIMIT).failure()).contains("libmpi.so crashed");
    assertThat(folder.resolve("jmpirun")).doesNotExist();
  }

  @Test
  void aHangEndsAtTheLimit() throws Exception {
    build("for (;;) pause();");
    assertThat(ask(Duration.ofSeconds(1)).failure()).endsWith("gave no answer within 1 s");
  }

  private LibraryFacts ask(Duration limit) {
    return new LibraryProbe(Map.of("XDG_CACHE_HOME", folder.toString()), limit)
        .ask(
            new LibraryQuestion(Subject.MPI, folder.resolve("libmpi.so").toString(), List.of()),
            "");
  }

  private void build(String body) throws IOException, InterruptedException {
    Process gcc =
        new ProcessBuilder("gcc", "-shared", "-fPIC", "-xc", "-", "-o", "libmpi.so")
            .directory(folder.toFile())
            .start();
    try (OutputStream source = gcc.getOutputStream()) {
      source.write(
          """
          #include <stdio.h>
          #include <unistd.h>
          int MPI_Get_library_version(char *text, int *length) { %s return 0; }
          """
              .formatted(body)
              .getBytes(UTF_8));
    }
    assertThat(gcc.waitFor()).isZero();
  }
}
