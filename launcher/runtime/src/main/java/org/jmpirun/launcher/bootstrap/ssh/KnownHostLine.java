package org.jmpirun.launcher.bootstrap.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A line of a known_hosts file, by the rules of sshd(8).
 *
 * @param marker {@code @revoked}, {@code @cert-authority} or nothing
 * @param key in Base64
 */
record KnownHostLine(String marker, String hosts, String type, String key) {
  private static final String HASHED = "|1|";
  private static final String HASH = "HmacSHA1";
  private static final int SALT_BYTES = 20;

  /** Empty for a comment or a damaged line, which ssh skips too. */
  static Optional<KnownHostLine> parse(String line) {
    String text = line.strip();
    List<String> words = List.of(((text.startsWith("@") ? "" : " ") + text).split("[ \t]+", -1));
    return words.size() < 4 || text.startsWith("#")
        ? Optional.empty()
        : Optional.of(new KnownHostLine(words.get(0), words.get(1), words.get(2), words.get(3)));
  }

  static String hashed(String name) {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    return hashed(name, Base64.getEncoder().encodeToString(salt));
  }

  /** The name is in lower case, and is {@code [name]:port} for any port but 22. */
  boolean covers(String name) {
    if (hosts.startsWith(HASHED)) {
      return hosts.equals(hashed(name, hosts.substring(HASHED.length()).split("\\|", 2)[0]));
    }
    boolean covered = false;
    for (String pattern : hosts.toLowerCase(Locale.ROOT).split(",", -1)) {
      if (pattern.startsWith("!") && HostPatterns.matches(pattern.substring(1), name)) {
        return false;
      }
      covered |= HostPatterns.matches(pattern, name);
    }
    return covered;
  }

  private static String hashed(String name, String salt) {
    try {
      Mac mac = Mac.getInstance(HASH);
      mac.init(new SecretKeySpec(Base64.getDecoder().decode(salt), HASH));
      byte[] hash = mac.doFinal(name.getBytes(UTF_8));
      return HASHED + salt + "|" + Base64.getEncoder().encodeToString(hash);
    } catch (IllegalArgumentException damagedSalt) {
      return "";
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
