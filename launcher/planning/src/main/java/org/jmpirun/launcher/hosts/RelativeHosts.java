package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Plural;

/**
 * Open MPI's names for the hosts of a wider list: {@code +n3} by its place, {@code +e:2} for two
 * that nothing has named yet, and {@code +e} for all of those.
 */
public final class RelativeHosts {
  private static final Pattern PLACE = Pattern.compile("\\+[nN]([0-9]{1,9})(:.*)?");
  private static final String FORMS = "Accepted forms: +n0, +e, +e:2";

  private final List<Host> hosts;
  private final String source;
  private final HostIndex index;
  private final Set<String> named = new HashSet<>();

  /** The source is what messages call these hosts. */
  public RelativeHosts(List<Host> hosts, String source, ThisHost thisHost) {
    this.hosts = hosts;
    this.source = source;
    index = new HostIndex(hosts, thisHost);
  }

  /** Keeps {@code +e} from taking this host. */
  public void exclude(String name) {
    index.find(name).ifPresent(host -> named.add(host.name()));
  }

  /** A list of {@code -H} with names alone. The hosts of {@code +e} keep all their slots. */
  public String inList(String list) {
    try {
      List<String> words = new ArrayList<>(HostListSyntax.splitList(list));
      words.replaceAll(word -> isUnnamed(word) ? word : inWord(word).getFirst());
      List<String> all = new ArrayList<>();
      for (String word : words) {
        if (isUnnamed(word)) {
          unnamed(word).forEach(host -> all.add(host.name() + ":" + slotsOf(host)));
        } else {
          all.add(word);
        }
      }
      return String.join(",", all);
    } catch (HostListException e) {
      throw e.at(HostListException.quote(list), FORMS);
    }
  }

  /** The words that stand for this one, which may be an ordinary entry. */
  List<String> inWord(String word) {
    if (isUnnamed(word)) {
      return unnamed(word).stream().map(Host::name).toList();
    }
    Matcher place = PLACE.matcher(word);
    String plain = place.matches() ? at(place.group(1)) + word.substring(place.end(1)) : word;
    HostEntry.parse(plain, OptionalInt.empty()).names().forEach(this::exclude);
    return List.of(plain);
  }

  private String at(String digits) {
    int place = Integer.parseInt(digits);
    if (place >= hosts.size()) {
      throw new HostListException(
          "there is no host number %d: %s has %s, counted from 0"
              .formatted(place, source, Plural.of(hosts.size(), "host")));
    }
    return hosts.get(place).name();
  }

  private List<Host> unnamed(String word) {
    List<Host> left = hosts.stream().filter(host -> !named.contains(host.name())).toList();
    int wanted =
        word.length() == 2 ? left.size() : HostListSyntax.number(word.substring(3), "host count");
    if (wanted > left.size() || left.isEmpty()) {
      throw new HostListException(
          "%s asks for more than the %s that %s has left"
              .formatted(word, Plural.of(left.size(), "host"), source));
    }
    left.subList(0, wanted).forEach(host -> named.add(host.name()));
    return left.subList(0, wanted);
  }

  private static boolean isUnnamed(String word) {
    return word.equalsIgnoreCase("+e") || word.regionMatches(true, 0, "+e:", 0, 3);
  }

  private static String slotsOf(Host host) {
    return host.slots().isPresent() ? String.valueOf(host.slots().getAsInt()) : "*";
  }
}
