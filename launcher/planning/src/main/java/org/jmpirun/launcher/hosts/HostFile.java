package org.jmpirun.launcher.hosts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;
import org.jmpirun.launcher.model.Limits;

/** Reads a user's host file, in Open MPI's dialect, Hydra's, or a mix of them. */
public final class HostFile {
  private static final String FORMS =
      "Accepted forms, one to a line: host, host:4, host slots=4, user@host, node[01-16]";

  private static final int LAST_PORT = 65_535;

  private enum Setting {
    SLOTS,
    MAX_SLOTS,
    USER,
    BINDING,
    PORT,
    INTERFACE_HOST
  }

  private HostFile() {}

  /** The wider hosts are those that the file may name by their places. */
  public static HostTally read(Path file, ThisHost thisHost, RelativeHosts wider) {
    String text = UserText.read(file, "host file", HostTally.LARGEST_FILE_MEBIBYTES);
    return parse(text, "host file " + file, thisHost, wider);
  }

  /** A rank for each host on each line, whatever its slots, as {@code --map-by seq} has it. */
  public static List<ListedRank> sequence(Path file, RelativeHosts wider) {
    String text = UserText.read(file, "host file", HostTally.LARGEST_FILE_MEBIBYTES);
    List<ListedRank> ranks = new ArrayList<>();
    eachLine(
        text,
        "host file " + file,
        line -> {
          for (HostEntry entry : entries(line, wider)) {
            for (String name : entry.names()) {
              ranks.add(new ListedRank(name, entry.user(), Optional.empty(), entry.settings()));
            }
          }
          if (ranks.size() > Limits.MAX_RANKS) {
            throw new HostListException("the list is too long; " + HostTally.limits());
          }
        });
    if (ranks.isEmpty()) {
      throw Refusal.badInput("host file " + file + " names no host. " + FORMS);
    }
    return ranks;
  }

  /** Whether the file holds more than comments, unlike the default one that Open MPI installs. */
  public static boolean namesHosts(Path file) {
    AtomicBoolean found = new AtomicBoolean();
    String text = UserText.read(file, "host file", HostTally.LARGEST_FILE_MEBIBYTES);
    eachLine(text, "host file " + file, _ -> found.set(true));
    return found.get();
  }

  static HostTally parse(String text, String file, ThisHost thisHost, RelativeHosts wider) {
    HostTally tally = new HostTally(thisHost);
    eachLine(text, file, line -> entries(line, wider).forEach(entry -> entry.addTo(tally)));
    if (tally.hosts().isEmpty()) {
      throw Refusal.badInput(file + " names no host with a slot. " + FORMS);
    }
    return tally;
  }

  /** Open MPI takes the comments of C++ too. Their line ends stay, for the numbers in messages. */
  private static void eachLine(String text, String file, Consumer<String> reader) {
    String plain =
        text.indexOf('/') < 0
            ? text
            : Pattern.compile("(?:#|//)[^\\r\\n]*|/\\*(?s:.*?)(\\*/|\\z)")
                .matcher(text)
                .replaceAll(
                    comment -> {
                      if ("".equals(comment.group(1))) {
                        throw Refusal.badInput(
                            file + " has a /* with no */ after it. End the comment.");
                      }
                      return comment.group().replaceAll("[^\\r\\n]+", " ");
                    });
    HostListSyntax.eachLine(plain, file, FORMS, reader);
  }

  private static List<HostEntry> entries(String line, RelativeHosts wider) {
    Iterator<String> words = HostListSyntax.split(line.replace("=", " = ")).iterator();
    List<String> hosts = wider.inWord(words.next());
    Map<Setting, String> settings = settings(words);
    return hosts.stream().map(word -> entry(word, settings)).toList();
  }

  private static HostEntry entry(String word, Map<Setting, String> settings) {
    HostEntry entry = HostEntry.parse(word, OptionalInt.empty());
    Optional<String> user = Optional.ofNullable(settings.get(Setting.USER)).map(HostNames::user);
    if (user.isPresent() && entry.user().isPresent()) {
      throw new HostListException("the user is given twice");
    }
    return new HostEntry(
        entry.names(),
        user.or(entry::user),
        slots(entry.slots(), settings),
        new HostSettings(
            Optional.ofNullable(settings.get(Setting.BINDING)),
            Optional.ofNullable(settings.get(Setting.PORT)).map(HostFile::port),
            Optional.ofNullable(settings.get(Setting.INTERFACE_HOST))
                .map(HostNames::nameOrAddress)));
  }

  private static String port(String word) {
    int port = NumberUtils.toInt(word, 0);
    if (port < 1 || port > LAST_PORT) {
      throw new HostListException(
          HostListException.quote(word) + " is not a port from 1 to " + LAST_PORT);
    }
    return String.valueOf(port);
  }

  private static Map<Setting, String> settings(Iterator<String> words) {
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    while (words.hasNext()) {
      String key = words.next();
      Setting setting = setting(key);
      if (!words.hasNext() || !words.next().equals("=") || !words.hasNext()) {
        throw new HostListException(HostListException.quote(key) + " needs = and a value");
      }
      if (settings.put(setting, words.next()) != null) {
        throw new HostListException(HostListException.quote(key) + " is given twice");
      }
    }
    return settings;
  }

  private static Setting setting(String key) {
    String word = HostListException.quote(key);
    return switch (key.toLowerCase(Locale.ROOT).replace('-', '_')) {
      case "slots", "count", "cpu" -> Setting.SLOTS;
      case "max_slots", "slots_max", "max_cpu", "cpu_max", "max_count", "count_max" ->
          Setting.MAX_SLOTS;
      case "user", "username", "user_name" -> Setting.USER;
      case "ifhn" -> Setting.INTERFACE_HOST;
      case "binding" -> Setting.BINDING;
      case "port" -> Setting.PORT;
      default -> throw new HostListException("unexpected word " + word);
    };
  }

  private static OptionalInt slots(OptionalInt afterColon, Map<Setting, String> settings) {
    OptionalInt keyed = count(settings, Setting.SLOTS);
    OptionalInt most = count(settings, Setting.MAX_SLOTS);
    if (afterColon.isPresent() && keyed.isPresent() && !afterColon.equals(keyed)) {
      throw new HostListException("\"slots\" disagrees with the count after the colon");
    }
    OptionalInt slots = keyed.isPresent() ? keyed : afterColon;
    if (slots.orElse(0) > most.orElse(Integer.MAX_VALUE)) {
      throw new HostListException("\"max_slots\" is less than the slot count");
    }
    return slots.isPresent() ? slots : most;
  }

  private static OptionalInt count(Map<Setting, String> settings, Setting setting) {
    String value = settings.get(setting);
    return value == null
        ? OptionalInt.empty()
        : OptionalInt.of(HostListSyntax.number(value, "slot count"));
  }
}
