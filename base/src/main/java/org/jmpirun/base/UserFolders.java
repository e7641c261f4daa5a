package org.jmpirun.base;

import java.nio.file.Path;
import java.util.Map;

/** Where a user's own files live, by the XDG conventions. No folder need exist. */
public final class UserFolders {
  private static final String NAME = "jmpirun";

  private UserFolders() {}

  public static Path home(Map<String, String> environment) {
    return RawPaths.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
  }

  /** Holds the user's {@code jmpirun.conf} and tuning files. */
  public static Path config(Map<String, String> environment) {
    return base(environment, "XDG_CONFIG_HOME", ".config").resolve(NAME);
  }

  /** Holds what can be made again. Hosts may share it, and it may be read-only. */
  public static Path cache(Map<String, String> environment) {
    return cacheHome(environment).resolve(NAME);
  }

  /** The folder that holds {@link #cache}. */
  public static Path cacheHome(Map<String, String> environment) {
    return base(environment, "XDG_CACHE_HOME", ".cache");
  }

  /** Holds the software that {@code bin/quickstart} installs for a user who has no root. */
  public static Path data(Map<String, String> environment) {
    return base(environment, "XDG_DATA_HOME", ".local/share").resolve(NAME);
  }

  private static Path base(Map<String, String> environment, String variable, String inHome) {
    String named = environment.getOrDefault(variable, "");
    return named.startsWith("/") ? RawPaths.of(named) : home(environment).resolve(inHome);
  }
}
