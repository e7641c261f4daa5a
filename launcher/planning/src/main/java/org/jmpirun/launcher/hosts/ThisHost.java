package org.jmpirun.launcher.hosts;

import java.util.List;
import java.util.Locale;
import org.jmpirun.base.Sysroot;

/** The machine that this process runs on. Nothing here asks a name server. */
public record ThisHost(String name) {
  private static final List<String> LOOPBACK_NAMES =
      List.of("localhost", "localhost.localdomain", "127.0.0.1", "::1");

  public static ThisHost find() {
    return new ThisHost(Sysroot.LIVE.hostName());
  }

  /** One spelling for all the names that can only mean the same machine. */
  String keyOf(String hostName) {
    String key = hostName.toLowerCase(Locale.ROOT);
    return LOOPBACK_NAMES.contains(key) ? name.toLowerCase(Locale.ROOT) : key;
  }
}
