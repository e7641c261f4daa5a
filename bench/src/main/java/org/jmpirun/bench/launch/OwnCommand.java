package org.jmpirun.bench.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prints the words of this JVM's command up to the main class, one on each line. */
public final class OwnCommand {
  private OwnCommand() {}

  public static void main(String[] args) throws IOException {
    List<String> words = List.of(Files.readString(Path.of("/proc/self/cmdline")).split("\0"));
    words.subList(0, words.size() - 1).forEach(System.out::println);
  }
}
