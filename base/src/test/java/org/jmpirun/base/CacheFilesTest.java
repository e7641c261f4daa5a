package org.jmpirun.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFilesTest {
  record Cores(String key, List<Integer> numbers) {}

  private static final Cores CORES = new Cores("boot", List.of(0, 1, 2, 3, 5, 8));

  @Test
  void noFlippedBitZeroedTailOrLostTailGivesAnotherValue(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("cache");
    CacheFiles.write(file, Cores.class, CORES);
    assertThat(CacheFiles.read(file, Cores.class)).contains(CORES);
    byte[] whole = Files.readAllBytes(file);

    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 2;
      byte[] cut = Arrays.copyOf(whole, at);
      for (byte[] damaged : List.of(flipped, cut, Arrays.copyOf(cut, whole.length))) {
        assertThat(CacheFiles.read(Files.write(file, damaged), Cores.class))
            .isIn(Optional.empty(), Optional.of(CORES));
      }
    }
  }
}
