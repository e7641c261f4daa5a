package org.jmpirun.launcher.bootstrap.ssh;

/** OpenSSH's host patterns, in which {@code *} is any text and {@code ?} any character. */
final class HostPatterns {
  private HostPatterns() {}

  static boolean matches(String pattern, String name) {
    if (pattern.indexOf('*') < 0 && pattern.indexOf('?') < 0) {
      return pattern.equals(name);
    }
    String quoted = pattern.replace("\\", "\\E\\\\\\Q");
    return name.matches("\\Q" + quoted.replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q") + "\\E");
  }
}
