package org.jmpirun.tuning.file;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.IniFile.Entry;
import org.jmpirun.base.IniFile.Section;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Spelling;
import org.jmpirun.providers.mpi.MpiInstallation.Family;
import org.jmpirun.tuning.file.Transport.Layer;
import org.jmpirun.tuning.file.TuningFile.Origin;

/** Validates everything, because the libraries ignore a faulty setting without a word. */
final class TuningFileParser {
  /** Translation takes time in proportion to rules times ranks, at every launch. */
  private static final int MOST_RULES = 1000;

  private static final String GPU = "gpu.";
  private static final List<String> HEAD_KEYS =
      List.of("format", "origin", "description", "library", "assume_commutative");

  private final IniFile ini;
  private final List<Rule> rules = new ArrayList<>();
  private final List<Transport> transports = new ArrayList<>();
  private final Map<String, Map<String, String>> gpu = new LinkedHashMap<>();
  private Origin origin = Origin.UNSTATED;
  private String description = "";
  private Optional<Family> library = Optional.empty();
  private boolean assumeCommutative;

  TuningFileParser(IniFile ini) {
    this.ini = ini;
  }

  TuningFile parse() {
    Section head = ini.sections().getFirst();
    requireFormat(head);
    distinct(head).forEach(this::readHead);
    ini.sections().stream().skip(1).forEach(this::readSection);
    return new TuningFile(
        origin, description, library, assumeCommutative, List.copyOf(rules), transports, gpu);
  }

  private void requireFormat(Section head) {
    Entry format =
        head.entries().stream()
            .filter(entry -> entry.key().equals("format"))
            .findFirst()
            .orElseThrow(
                () ->
                    Refusal.badInput(
                        ini.subject()
                            + " is empty, cut short or not a tuning file: it must start with"
                            + " \"format = 1\"."));
    if (!format.value().equals(TuningFile.FORMAT)) {
      throw ini.refusal(
          format.line(),
          "this jmpirun reads format 1, not \"" + format.value() + "\". Use a newer jmpirun.");
    }
  }

  private void readHead(Entry entry) {
    switch (entry.key()) {
      case "format" -> {}
      case "description" -> description = entry.value();
      case "origin" ->
          origin = oneOf(entry, List.of(Origin.MEASURED, Origin.DERIVED), Origin::toString);
      case "library" -> library = Optional.of(oneOf(entry, List.of(Family.values()), Family::key));
      case "assume_commutative" ->
          assumeCommutative = oneOf(entry, List.of(true, false), String::valueOf);
      default -> throw unknown(entry.line(), "key", entry.key(), HEAD_KEYS);
    }
  }

  private <T> T oneOf(Entry entry, List<T> choices, Function<T, String> spelling) {
    List<String> words = choices.stream().map(spelling).toList();
    int index = words.indexOf(entry.value().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw unknown(entry.line(), entry.key(), entry.value(), words);
    }
    return choices.get(index);
  }

  private void readSection(Section section) {
    String name = section.name();
    Optional<TunedCollective> collective = TunedCollective.named(name);
    Optional<Layer> layer =
        Stream.of(Layer.values()).filter(known -> known.toString().equals(name)).findFirst();
    if (collective.isPresent()) {
      section.entries().forEach(entry -> readRule(collective.get(), entry));
    } else if (layer.isPresent()) {
      readTransport(layer.get(), section);
    } else if (name.startsWith(GPU) && name.length() > GPU.length()) {
      Map<String, String> entries =
          gpu.computeIfAbsent(name.substring(GPU.length()), _ -> new LinkedHashMap<>());
      distinct(section).forEach(entry -> entries.putIfAbsent(entry.key(), entry.value()));
    } else {
      Stream<?> known =
          Stream.concat(Stream.of(TunedCollective.values()), Stream.of(Layer.values()));
      List<String> names =
          Stream.concat(known.map(String::valueOf), Stream.of("gpu.ARCH")).toList();
      throw unknown(section.line(), "section", name, names);
    }
  }

  private void readRule(TunedCollective collective, Entry entry) {
    Rule rule = new RuleParser(ini, entry, collective).parse();
    if (rules.size() == MOST_RULES) {
      throw ini.refusal(entry.line(), "more than " + MOST_RULES + " rules. Merge their ranges.");
    }
    rules.add(rule);
  }

  private void readTransport(Layer layer, Section section) {
    Range ranks = Range.ANY;
    Map<String, String> settings = new LinkedHashMap<>();
    for (Entry entry : distinct(section)) {
      if (entry.key().equals("ranks")) {
        ranks =
            Range.parse(entry.value())
                .orElseThrow(() -> ini.refusal(entry.line(), "write ranks as 8, 2-64 or *."));
      } else {
        settings.put(transportKey(layer, entry), transportValue(entry));
      }
    }
    transports.add(new Transport(layer, ranks, settings));
  }

  private String transportKey(Layer layer, Entry entry) {
    String key = layer.withoutPrefix(entry.key());
    if (!layer.allows(key)) {
      throw ini.refusal(
          entry.line(),
          ("\""
                  + entry.key()
                  + "\" is not a transport setting. Keys in ["
                  + layer
                  + "] start with ")
              + String.join(", ", layer.keyStarts())
              + " and choose no algorithm, provider, device or file. Set others with -x or --mca.");
    }
    return key;
  }

  private String transportValue(Entry entry) {
    String value = entry.value();
    boolean word = !value.isEmpty() && Character.isLetter(value.charAt(0));
    boolean sound =
        word
            ? value.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c))
            : Sizes.parse(value.startsWith("-") ? value.substring(1) : value).isPresent();
    if (!sound) {
      throw ini.refusal(
          entry.line(), entry.key() + " needs a whole number, a size such as 32K, or one word.");
    }
    return value.toLowerCase(Locale.ROOT);
  }

  private List<Entry> distinct(Section section) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Entry entry : section.entries()) {
      Entry earlier = entries.putIfAbsent(entry.key(), entry);
      if (earlier != null && !earlier.value().equals(entry.value())) {
        throw ini.refusal(
            entry.line(), entry.key() + " was set on line " + earlier.line() + " too. Keep one.");
      }
    }
    return List.copyOf(entries.values());
  }

  private Refusal unknown(int line, String what, String word, List<String> known) {
    return ini.refusal(
        line,
        ("unknown " + what + " \"" + word + "\"." + Spelling.didYouMean(word, known))
            + (" The choices are " + String.join(", ", known) + "."));
  }
}
