package org.jmpirun.launcher.survey;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads scripts, and knows their interpreters. */
public final class Scripts {
  public static final int BYTES_READ = 64 * 1024;

  private static final List<String> SHELLS = List.of("sh", "bash", "dash", "ksh", "zsh");

  private Scripts() {}

  public static boolean isShell(String name) {
    return SHELLS.contains(name);
  }

  public static boolean isPython(String name) {
    return name.startsWith("python") || name.startsWith("pypy");
  }

  /** The start of a file, a character for each byte. Empty if it is no readable, regular file. */
  public static String startOf(Path file) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(BYTES_READ), ISO_8859_1);
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** The program that a text's {@code #!} line names, by itself or after {@code env}. */
  public static Optional<String> interpreter(String text) {
    String[] words = shebangWords(text);
    int index = words.length > 0 && words[0].endsWith("/env") ? 1 : 0;
    return index < words.length ? Optional.of(words[index]) : Optional.empty();
  }

  /** The file that the kernel loads for a script, which may be {@code env} itself. */
  public static Optional<String> loader(String text) {
    return Stream.of(shebangWords(text)).findFirst();
  }

  private static String[] shebangWords(String text) {
    return text.startsWith("#!")
        ? StringUtils.split(StringUtils.substringBefore(text, '\n').substring(2))
        : new String[0];
  }
}
