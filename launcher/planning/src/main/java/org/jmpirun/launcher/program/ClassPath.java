package org.jmpirun.launcher.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.launcher.plan.ProgramRequest.ClassPathEntry;
import org.jmpirun.launcher.survey.FileStamp;

/** A user's class path as the head sees it, with wildcards and manifests followed. */
final class ClassPath {
  private static final int CLASS_HEADER_BYTES = 8;

  /** The word for each file, in order. */
  private final Map<Path, String> entries = new LinkedHashMap<>();

  private final Path folder;

  ClassPath(String path, Path folder) {
    this.folder = folder;
    for (String word : path.split(":", -1)) {
      if (word.equals("*") || word.endsWith("/*")) {
        addJarsIn(word.substring(0, word.length() - 1));
      } else {
        add(word.isEmpty() ? "." : word);
      }
    }
  }

  static Attributes manifestOf(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    }
  }

  List<ClassPathEntry> entries(String mainClass) {
    List<ClassPathEntry> list = new ArrayList<>();
    entries.forEach((file, word) -> list.add(new ClassPathEntry(word, stamp(file, mainClass))));
    return List.copyOf(list);
  }

  /** The working folder may hold anything, so it is sent only if the program is in it. */
  private Optional<FileStamp> stamp(Path entry, String mainClass) {
    return FileStamp.of(entry.toString(), fileOf(mainClass))
        .or(() -> entry.equals(folder) ? Optional.empty() : FileStamp.of(entry.toString(), ""));
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  List<Path> files() {
    return List.copyOf(entries.keySet());
  }

  /** The first bytes of a class's file in one jar or folder. */
  static Optional<byte[]> classHeader(Path entry, String className) {
    String name = fileOf(className);
    try {
      if (Files.isDirectory(entry)) {
        return Files.exists(entry.resolve(name))
            ? header(Files.newInputStream(entry.resolve(name)))
            : Optional.empty();
      }
      try (ZipFile jar = new ZipFile(entry.toFile())) {
        ZipEntry member = jar.getEntry(name);
        return member == null ? Optional.empty() : header(jar.getInputStream(member));
      }
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static Optional<byte[]> header(InputStream classFile) throws IOException {
    try (classFile) {
      return Optional.of(classFile.readNBytes(CLASS_HEADER_BYTES))
          .filter(bytes -> bytes.length == CLASS_HEADER_BYTES);
    }
  }

  private void addJarsIn(String prefix) {
    String[] names = folder.resolve(prefix).toFile().list();
    if (names == null) {
      add(prefix + "*");
      return;
    }
    for (String name : Stream.of(names).sorted().toList()) {
      if (name.endsWith(".jar") || name.endsWith(".JAR")) {
        add(prefix + name);
      }
    }
  }

  private void add(String word) {
    Path file = folder.resolve(word).normalize();
    if (entries.putIfAbsent(file, word) == null && Files.isRegularFile(file)) {
      for (File linked : linkedBy(file)) {
        add(linked.getPath());
      }
    }
  }

  /** The ranks' JVM follows the manifest itself, and makes what it can of a malformed one. */
  private static List<File> linkedBy(Path jar) {
    try {
      String urls = manifestOf(jar).getValue(Attributes.Name.CLASS_PATH);
      Path real = jar.toRealPath();
      return Stream.of(StringUtils.split(Objects.requireNonNullElse(urls, "")))
          .flatMap(url -> fileAt(url, real).stream())
          .filter(File::exists)
          .toList();
    } catch (IOException noJar) {
      return List.of();
    }
  }

  /** Unlike a URI, such a URL may be {@code file:lib/a.jar}, and may hold a bracket. */
  private static Optional<File> fileAt(String url, Path jar) {
    try {
      String path =
          URLDecoder.decode(
              url.replaceFirst("^file:(//localhost)?", "").replace("+", "%2B"), UTF_8);
      return Optional.of(jar.resolveSibling(path).normalize().toFile());
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }
}
