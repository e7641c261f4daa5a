package org.jmpirun.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreloadedFilesTest {
  @TempDir Path received;
  @TempDir Path work;

  @Test
  void onlyUnchangedCopiesAreRemoved() throws IOException {
    Files.writeString(Files.createDirectories(received.resolve("in/deep")).resolve("mesh"), "m");
    Files.writeString(received.resolve("state"), "old");
    Files.writeString(received.resolve("own"), "same");
    Files.writeString(work.resolve("own"), "same");
    PreloadedFiles files = new PreloadedFiles(received);

    files.copyTo(work);
    assertThat(work.resolve("in/deep/mesh")).hasContent("m");
    Files.writeString(work.resolve("state"), "new");
    files.removeUnchanged();

    assertThat(work.toFile().list()).containsExactlyInAnyOrder("state", "own");
  }

  @Test
  void anArchiveArrivesWithItsLinksAndEmptyFolders(@TempDir Path source, @TempDir Path archives)
      throws IOException, InterruptedException {
    Files.createDirectories(source.resolve("in/empty"));
    Files.writeString(source.resolve("in/mesh"), "m");
    Files.createSymbolicLink(source.resolve("latest"), Path.of("in"));
    ProcessBuilder tar = new ProcessBuilder("tar", "-czf", archives + "/a $(b).tar.gz", ".");
    assertThat(tar.directory(source.toFile()).start().waitFor()).isZero();
    PreloadedFiles files = new PreloadedFiles(received);

    PreloadedArchives.unpack(archives, received);
    files.copyTo(work);
    assertThat(work.resolve("latest")).isSymbolicLink();
    assertThat(work.resolve("latest/mesh")).hasContent("m");
    assertThat(work.resolve("in/empty")).isEmptyDirectory();
    files.removeUnchanged();
    assertThat(work).isEmptyDirectory();
  }

  @Test
  void aDamagedArchiveIsNamed(@TempDir Path archives) throws IOException {
    Files.writeString(archives.resolve("in.tar"), "no archive ".repeat(100));

    assertThatThrownBy(() -> PreloadedArchives.unpack(archives, received))
        .hasMessageContaining("cannot unpack in.tar: tar: ");
  }

  @Test
  void aFileThatDiffersIsKept() throws IOException {
    Files.writeString(received.resolve("input"), "sent");
    Files.writeString(work.resolve("input"), "the user's");
    PreloadedFiles files = new PreloadedFiles(received);

    assertThatThrownBy(() -> files.copyTo(work)).hasMessageContaining("would overwrite");
    files.removeUnchanged();
    assertThat(work.resolve("input")).hasContent("the user's");
  }
}
