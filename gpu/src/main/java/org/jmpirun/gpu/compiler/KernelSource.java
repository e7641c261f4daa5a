package org.jmpirun.gpu.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;

/**
 * A source file with the headers that it includes. It holds their text, so it can be compiled on a
 * host that does not have the files.
 *
 * @param main the key of the file to compile
 * @param files text by absolute, normalized path
 */
public record KernelSource(String main, Map<String, String> files) {

  /** Source that is in no file and has no headers. */
  public static KernelSource of(String name, String text) {
    String path = "/" + name.replaceAll("[^\\w.-]|^\\.|^$", "_");
    return new KernelSource(path, Map.of(path, text));
  }

  /** The text of a file that is packed beside a class. */
  public static String resource(Class<?> neighbour, String name) {
    try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
