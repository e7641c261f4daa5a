package org.jmpirun.launcher.kernels;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.IniFile.Entry;
import org.jmpirun.base.IniFile.Section;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.gpu.kernels.KernelVariant;

/** A folder's {@code kernels.ini}: a section for each variant, best first. */
record KernelManifest(IniFile file, Path folder) {
  private static final List<String> KEYS =
      List.of("source", "api", "options", "vendor", "opencl_c", "compute_capability", "extensions");
  private static final List<String> OPENCL_KEYS = List.of("opencl_c", "extensions");

  List<KernelVariant> variants() {
    file.sections().getFirst().entries().forEach(this::checkFormat);
    List<KernelVariant> variants = new ArrayList<>();
    for (Section section : file.sections().subList(1, file.sections().size())) {
      if (variants.stream().anyMatch(variant -> variant.name().equals(section.name()))) {
        throw file.refusal(section.line(), "[" + section.name() + "] appears twice. Rename one.");
      }
      variants.add(variant(section));
    }
    if (variants.isEmpty()) {
      throw Refusal.badInput(file.subject() + " has no variant. Add [name] and source = FILE.");
    }
    return variants;
  }

  private void checkFormat(Entry entry) {
    if (!entry.key().equals("format")) {
      throw file.refusal(entry.line(), entry.key() + " belongs under a variant's [name].");
    }
    if (!entry.value().equals("1")) {
      throw wrong(entry, "This release reads format 1; a later one may need a newer jmpirun.");
    }
  }

  private KernelVariant variant(Section section) {
    Map<String, Entry> entries = entries(section);
    Function<String, Optional<Entry>> key =
        name -> Optional.ofNullable(entries.get(name)).filter(entry -> !entry.value().isBlank());
    Entry named =
        key.apply("source")
            .orElseThrow(
                () ->
                    file.refusal(section.line(), "[" + section.name() + "] needs source = FILE."));
    Path source =
        SourceFiles.existing(folder, named.value())
            .orElseThrow(() -> wrong(named, "There is no such file in " + folder + "."));
    Api api =
        key.apply("api")
            .map(entry -> choice(entry, entry.value(), Api.values()))
            .or(() -> SourceFiles.api(source))
            .orElseThrow(
                () -> wrong(named, "Name a " + SourceFiles.KINDS + " file, or give its api."));
    Optional<Entry> forOpenCl =
        OPENCL_KEYS.stream().flatMap(name -> key.apply(name).stream()).findFirst();
    if (api != Api.OPENCL && forOpenCl.isPresent()) {
      throw wrong(forOpenCl.get(), "Only OpenCL variants have that, and this is for " + api + ".");
    }
    return new KernelVariant(
        section.name(),
        api,
        SourceFiles.read(source),
        key.apply("options").map(this::options).orElse(List.of()),
        key.apply("vendor").map(this::vendors).orElse(List.of()),
        key.apply("opencl_c").map(this::languageVersion),
        key.apply("compute_capability").map(this::capability).orElse(0),
        key.apply("extensions").map(KernelManifest::words).orElse(List.of()));
  }

  private Map<String, Entry> entries(Section section) {
    Map<String, Entry> entries = new HashMap<>();
    for (Entry entry : section.entries()) {
      String key = entry.key().replace('-', '_');
      if (!KEYS.contains(key)) {
        throw file.refusal(
            entry.line(),
            "unknown key '%s'.%s The keys are %s."
                .formatted(entry.key(), Spelling.didYouMean(key, KEYS), String.join(", ", KEYS)));
      }
      if (entries.put(key, entry) != null) {
        throw file.refusal(entry.line(), key + " appears twice in this variant. Keep one.");
      }
    }
    return entries;
  }

  /** The cache would not notice a change in headers that are found through a search path. */
  private List<String> options(Entry entry) {
    List<String> options = List.of(entry.value().strip().split("\\s+"));
    if (options.stream().anyMatch(option -> option.matches("-I.*|--?(pre-)?include.*"))) {
      throw wrong(entry, "Drop the include option, and write #include \"relative/path.h\".");
    }
    return options;
  }

  private List<Vendor> vendors(Entry entry) {
    return words(entry).stream().map(word -> choice(entry, word, Vendor.values())).toList();
  }

  private String languageVersion(Entry entry) {
    String version = entry.value().contains(".") ? entry.value() : entry.value() + ".0";
    if (!version.matches("1\\.[12]|[2-9]\\.\\d")) {
      throw wrong(entry, "Give a version such as 1.2, 2.0 or 3.0.");
    }
    return version;
  }

  private int capability(Entry entry) {
    String value = entry.value().toLowerCase(Locale.ROOT);
    if (!value.matches("\\d{1,2}\\.\\d|sm_\\d{2,3}")) {
      throw wrong(entry, "Give the least that will do, such as 8.0 or sm_80.");
    }
    return Integer.parseInt(value.replaceAll("\\D", ""));
  }

  private <T> T choice(Entry entry, String word, T[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> choice.toString().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(() -> wrong(entry, "Use one of " + Arrays.toString(choices) + "."));
  }

  private static List<String> words(Entry entry) {
    return Arrays.stream(entry.value().toLowerCase(Locale.ROOT).split("[\\s,]+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private Refusal wrong(Entry entry, String cure) {
    return file.refusal(entry.line(), entry.key() + " is '" + entry.value() + "'. " + cure);
  }
}
