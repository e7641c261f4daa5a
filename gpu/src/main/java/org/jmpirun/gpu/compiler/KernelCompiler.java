package org.jmpirun.gpu.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jmpirun.gpu.ffi.DeviceProperties;
import org.jmpirun.gpu.ffi.Driver;
import org.jmpirun.gpu.ffi.DriverContext;
import org.jmpirun.gpu.ffi.ExceptionFactory;
import org.jmpirun.gpu.ffi.KernelBinary;

/**
 * Compiles for one device what the cache does not hold yet.
 *
 * @param api as {@link Driver#load} takes it
 * @param index the device's number under that API
 */
public record KernelCompiler(
    String api, int index, Map<String, String> environment, ExceptionFactory exceptions) {

  private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\s*(<\\w)?");
  private static final Pattern INCLUDE_OPTION = Pattern.compile("(^|\\s)(-[Ii]|--(pre-)?include)");

  /** Returns compiled code, or throws with the compiler's log as the message. */
  public KernelBinary compile(KernelSource source, List<String> options) {
    return KernelCache.of(environment).get(key(source, options), () -> build(source, options));
  }

  /** As {@link #compile}, but past the cache if the text needs files that may change unseen. */
  public KernelBinary compileText(String name, String text, List<String> options) {
    KernelSource source = KernelSource.of(name, text);
    return includesUsersFiles(text, options) ? build(source, options) : compile(source, options);
  }

  /** Unless told otherwise, NVRTC looks for {@code <name>} only in its toolkit. */
  private boolean includesUsersFiles(String text, List<String> options) {
    return options.stream().anyMatch(INCLUDE_OPTION.asPredicate())
        || INCLUDE.matcher(text).results().anyMatch(m -> m.group(1) == null || !api.equals("CUDA"));
  }

  /** What the cache calls the compiled code. */
  public String key(KernelSource source, List<String> options) {
    return key(source, options, api, Driver.load(api, environment, exceptions).describe(index));
  }

  static String key(
      KernelSource source, List<String> options, String api, DeviceProperties device) {
    List<String> parts = new ArrayList<>(List.of(KernelCache.FORMAT, api, source.main()));
    parts.addAll(List.of(device.name(), device.architecture()));
    parts.addAll(List.of(device.driver(), device.compiler().orElse("")));
    parts.add(Integer.toString(options.size()));
    parts.addAll(options);
    new TreeMap<>(source.files()).forEach((path, text) -> parts.addAll(List.of(path, text)));
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      parts.forEach(part -> digest.update((part.length() + ":" + part).getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Compiles a private copy of the files, so that the code is made of just what the key covers. */
  private KernelBinary build(KernelSource source, List<String> options) {
    try {
      String root = Files.createTempDirectory("jmpirun-kernels").toString();
      // The log should name the user's files, not their copies.
      Driver driver =
          Driver.load(api, environment, log -> exceptions.create(log.replace(root, "")));
      try (DriverContext context = driver.open(index, driver.describe(index).name())) {
        for (Map.Entry<String, String> file : source.files().entrySet()) {
          Path copy = Path.of(root, file.getKey());
          Files.createDirectories(copy.resolveSibling(""));
          Files.writeString(copy, file.getValue());
        }
        KernelBinary binary = context.compile(Path.of(root, source.main()), options);
        if (binary.code().length == 0) {
          throw exceptions.create("the compiler gave no code. Check its options: " + options);
        }
        return binary;
      } finally {
        delete(Path.of(root));
      }
    } catch (IOException e) {
      throw exceptions.create("cannot copy the source to a temporary folder: " + e);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
