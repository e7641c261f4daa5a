package org.jmpirun.launcher.bootstrap.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jmpirun.base.ShellWords;

/**
 * Files to be sent to hosts that lack them.
 *
 * @param name the kind, and a digest of the listing and the contents, which the receiver checks
 * @param listing the mode, size and relative path of each file, as {@code libexec/receive.sh} takes
 *     them
 */
record FileBundle(String name, List<Path> files, String listing) {
  private static final int NAME_BYTES = 16;

  static FileBundle of(String kind, Path root, List<Path> files) throws IOException {
    List<String> words = new ArrayList<>();
    for (Path file : files) {
      words.add(Files.isExecutable(file) ? "755" : "644");
      words.add(String.valueOf(Files.size(file)));
      words.add(root.relativize(file).toString());
    }
    MessageDigest digest = sha256();
    try (OutputStream hashed = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      hashed.write((String.join("\n", words) + "\n").getBytes(UTF_8));
      for (Path file : files) {
        try (InputStream content = Files.newInputStream(file)) {
          content.transferTo(hashed);
        }
      }
    }
    String name = kind + "-" + HexFormat.of().formatHex(digest.digest(), 0, NAME_BYTES);
    return new FileBundle(name, files, ShellWords.join(words));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
