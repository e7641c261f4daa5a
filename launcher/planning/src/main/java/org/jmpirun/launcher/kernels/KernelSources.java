package org.jmpirun.launcher.kernels;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.kernels.KernelVariant;

/** Reads what {@code --kernel} names: a source file, or a folder of variants. */
public final class KernelSources {
  static final String MANIFEST = "kernels.ini";

  private KernelSources() {}

  /**
   * The variants, best first, with the text of their files.
   *
   * @throws Refusal if a file is missing or wrong
   */
  public static List<KernelVariant> read(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    if (!Files.exists(absolute)) {
      throw Refusal.badInput("--kernel " + path + ": no such file or folder. Check the path.");
    }
    if (!Files.isDirectory(absolute)) {
      return List.of(single(absolute));
    }
    Path manifest = absolute.resolve(MANIFEST);
    return Files.exists(manifest)
        ? new KernelManifest(IniFile.read(manifest, "kernel manifest"), absolute).variants()
        : withoutManifest(absolute);
  }

  private static KernelVariant single(Path file) {
    Api api =
        SourceFiles.api(file)
            .orElseThrow(
                () ->
                    Refusal.badInput(
                        "--kernel %s: name a %s file, or a folder of them."
                            .formatted(file, SourceFiles.KINDS)));
    return KernelVariant.of(String.valueOf(file.getFileName()), api, SourceFiles.read(file));
  }

  /** With at most one source for each API there is nothing for a manifest to say. */
  private static List<KernelVariant> withoutManifest(Path folder) {
    List<Path> sources;
    try (Stream<Path> files = Files.list(folder)) {
      sources =
          files
              .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
              .filter(file -> SourceFiles.api(file).isPresent())
              .sorted()
              .toList();
    } catch (IOException e) {
      throw Refusal.badInput("cannot read " + folder + ": " + IoFailures.reason(e) + ".");
    }
    if (sources.isEmpty()) {
      throw Refusal.badInput(
          "--kernel %s: the folder has no %s and no %s file. Check the path."
              .formatted(folder, MANIFEST, SourceFiles.KINDS));
    }
    if (sources.stream().map(SourceFiles::api).distinct().count() < sources.size()) {
      throw Refusal.badInput(
          "--kernel %s: the folder has several sources for one API. List them, best first, in %s."
              .formatted(folder, MANIFEST));
    }
    return sources.stream()
        .map(KernelSources::single)
        .sorted(Comparator.comparing(KernelVariant::api))
        .toList();
  }
}
