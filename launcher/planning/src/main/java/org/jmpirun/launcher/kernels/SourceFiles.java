package org.jmpirun.launcher.kernels;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.compiler.KernelSource;

/** Reads a kernel source with the headers that it includes in quotes. */
final class SourceFiles {
  static final String KINDS = ".cl, .cu or .hip";

  private static final int LIMIT_MEBIBYTES = 8;
  private static final Pattern INCLUDE =
      Pattern.compile("#[ \\t]*include[ \\t]*\"([^\"\\r\\n]+)\"");

  private SourceFiles() {}

  /** The API that a file's extension stands for. */
  static Optional<Api> api(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Optional.ofNullable(
        Map.of(".cl", Api.OPENCL, ".cu", Api.CUDA, ".hip", Api.HIP)
            .get(name.substring(Math.max(0, name.lastIndexOf('.')))));
  }

  /** A header that does not exist is left to the compiler: its line may be switched off. */
  static KernelSource read(Path main) {
    Map<String, String> files = new TreeMap<>();
    Deque<Path> unread = new ArrayDeque<>(List.of(main));
    long total = 0;
    while (!unread.isEmpty()) {
      Path file = unread.pop();
      if (files.containsKey(file.toString())) {
        continue;
      }
      String text = UserText.read(file, "kernel source", LIMIT_MEBIBYTES);
      total += text.length();
      if (total > LIMIT_MEBIBYTES << 20) {
        throw Refusal.badInput(
            "%s and its headers are larger than the limit of %d MiB. Include fewer."
                .formatted(main, LIMIT_MEBIBYTES));
      }
      files.put(file.toString(), text);
      INCLUDE
          .matcher(text)
          .results()
          .forEach(
              include ->
                  existing(file.resolveSibling(""), include.group(1)).ifPresent(unread::add));
    }
    return new KernelSource(main.toString(), files);
  }

  /** The file of this name, counted from a folder. */
  static Optional<Path> existing(Path folder, String name) {
    try {
      return Optional.of(folder.resolve(name).normalize()).filter(Files::isRegularFile);
    } catch (InvalidPathException noFileHasSuchAName) {
      return Optional.empty();
    }
  }
}
