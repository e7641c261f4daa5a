package org.jmpirun.launcher.hosts;

import java.net.Inet6Address;
import java.util.ArrayList;
import java.util.List;
import org.jmpirun.launcher.model.Limits;

/**
 * Checks host and user names, and expands ranges. A name that passes has no character that a shell
 * or an option parser reads.
 */
public final class HostNames {
  private static final int LONGEST_NAME = 253;

  private HostNames() {}

  /** The names that a word such as {@code rack[1-2]n[01-16,20]} stands for. */
  public static List<String> expand(String pattern) {
    if (pattern.indexOf(':') >= 0) {
      return List.of(ipv6Address(pattern));
    }
    List<String> names = List.of("");
    int done = 0;
    for (int open = pattern.indexOf('['); open >= 0; open = pattern.indexOf('[', done)) {
      int close = pattern.indexOf(']', open);
      if (close < 0) {
        throw new HostListException(HostListException.quote(pattern) + " lacks a closing bracket");
      }
      String fixed = pattern.substring(done, open);
      checkLength(names.getFirst() + fixed, pattern);
      List<String> numbers =
          numbers(pattern.substring(open + 1, close), Limits.MAX_HOSTS / names.size());
      names = names.stream().flatMap(n -> numbers.stream().map(i -> n + fixed + i)).toList();
      done = close + 1;
    }
    String rest = pattern.substring(done);
    return names.stream().map(name -> checked(name + rest, pattern)).toList();
  }

  /** Expands {@code 1,08-10}, keeping leading zeros. */
  private static List<String> numbers(String ranges, int most) {
    List<String> numbers = new ArrayList<>();
    for (String range : ranges.split(",", -1)) {
      int dash = range.indexOf('-');
      String first = dash < 0 ? range : range.substring(0, dash);
      String meaning = "number in the range " + HostListException.quote(ranges);
      int from = HostListSyntax.number(first, meaning);
      int to = HostListSyntax.number(range.substring(dash + 1), meaning);
      if (to < from) {
        throw new HostListException(
            "the range " + HostListException.quote(range) + " runs backwards");
      }
      if (to - from >= most - numbers.size()) {
        throw new HostListException(
            "the range " + HostListException.quote(ranges) + " is too long; " + HostTally.limits());
      }
      for (int number = from; number <= to; number++) {
        String digits = Integer.toString(number);
        numbers.add("0".repeat(Math.max(0, first.length() - digits.length())) + digits);
      }
    }
    return numbers;
  }

  /** A name as schedulers write it, with no range. */
  public static String single(String name) {
    return checked(name, name);
  }

  static String nameOrAddress(String word) {
    return word.indexOf(':') >= 0 ? ipv6Address(word) : single(word);
  }

  static String user(String name) {
    if (!isPlain(name, "._-@") || name.length() > LONGEST_NAME) {
      throw new HostListException(HostListException.quote(name) + " is not a user name");
    }
    return name;
  }

  private static String checked(String name, String typed) {
    checkLength(name, typed);
    if (!isPlain(name, "._-")) {
      throw new HostListException(
          HostListException.quote(typed)
              + " is not a host name, which has letters, digits, dots, dashes and underscores"
              + " and starts with a letter or digit");
    }
    return name;
  }

  private static void checkLength(String name, String typed) {
    if (name.length() > LONGEST_NAME) {
      throw new HostListException(
          HostListException.quote(typed) + " is past the limit of " + LONGEST_NAME + " characters");
    }
  }

  private static String ipv6Address(String word) {
    boolean bracketed = word.startsWith("[") && word.endsWith("]");
    String address = bracketed ? word.substring(1, word.length() - 1) : word;
    try {
      if (isPlain("0" + address, ":.")) {
        Inet6Address.ofLiteral(address);
        return address;
      }
      return single(word);
    } catch (IllegalArgumentException notAnAddress) {
      throw new HostListException(
          HostListException.quote(word) + " is neither host:slots nor an IPv6 address");
    }
  }

  private static boolean isPlain(String name, String punctuation) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean alphanumeric = c < 128 && (Character.isLetterOrDigit(c) || c == '_');
      if (!alphanumeric && (i == 0 || punctuation.indexOf(c) < 0)) {
        return false;
      }
    }
    return !name.isEmpty();
  }
}
