package org.jmpirun.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Paths as {@link RawText}. {@link Path#toString} loses bytes that are not UTF-8; a URI keeps them.
 */
public final class RawPaths {
  private RawPaths() {}

  /** The JVM's own idea of it has been through a string. */
  public static Path workingFolder() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/cwd"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A name for an absolute path that survives being a string, as {@code java.io} and child
   * processes need, if the working folder is what is not UTF-8 in it.
   */
  public static Path viaWorkingFolder(Path path) {
    if (path.toString().indexOf('\uFFFD') < 0 || !path.startsWith(workingFolder())) {
      return path;
    }
    return Path.of("/proc/" + ProcessHandle.current().pid() + "/cwd")
        .resolve(workingFolder().relativize(path));
  }

  /** Takes an absolute path. */
  public static String text(Path path) {
    if (path.toString().indexOf('\uFFFD') < 0) {
      return path.toString();
    }
    String escaped = path.toUri().getRawPath().replace("+", "%2B").replaceFirst("/$", "");
    return RawText.decode(URLDecoder.decode(escaped, ISO_8859_1).getBytes(ISO_8859_1));
  }

  /** The inverse of {@link #text}. It takes a relative path too. */
  public static Path of(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException notUtf8) {
      String escaped = HexFormat.of().withPrefix("%").formatHex(RawText.encode(text));
      Path rooted =
          Path.of(URI.create("file:///" + escaped.replace("%2f", "/").replaceFirst("^/+", "")));
      return text.startsWith("/") ? rooted : rooted.subpath(0, rooted.getNameCount());
    }
  }
}
