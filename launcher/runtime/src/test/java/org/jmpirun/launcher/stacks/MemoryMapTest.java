package org.jmpirun.launcher.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryMapTest {
  private static final List<String> PATHS =
      List.of("/lib/libc.so.6", "/my app/a.out (deleted)", "/données/x", "[vdso]");

  /** A file's pieces are joined, with or without anonymous memory between them. */
  @Test
  void everyFileWithCodeIsFoundWhole() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      StringBuilder text = new StringBuilder();
      List<MappedFile> expected = new ArrayList<>();
      long at = 0x7f0000000000L;
      for (String path : PATHS) {
        long start = at;
        boolean code = false;
        for (int piece = random.nextInt(4); piece >= 0; piece--) {
          boolean executable = random.nextBoolean();
          code |= executable;
          long end = at + 4096L * random.nextInt(1, 9);
          text.append(line(at, end, executable, path));
          at = end;
          if (piece == 0 && code) {
            expected.add(new MappedFile(path, path, start, end));
          }
          if (random.nextBoolean()) {
            text.append(line(at, at + 4096, random.nextBoolean(), ""));
            at += 4096;
          }
        }
      }
      assertThat(MemoryMap.parse(text.toString()).codeFiles()).as("%s", text).isEqualTo(expected);
    }
  }

  private static String line(long start, long end, boolean executable, String path) {
    return "%x-%x r-%sp 00000000 fe:01 4711    %s\n"
        .formatted(start, end, executable ? "x" : "-", path);
  }
}
