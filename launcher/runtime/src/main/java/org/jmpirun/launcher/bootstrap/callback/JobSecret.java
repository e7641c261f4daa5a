package org.jmpirun.launcher.bootstrap.callback;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jmpirun.launcher.bootstrap.Background;
import org.jspecify.annotations.Nullable;

/** What an agent shows to join the job. It is worthless once all agents have joined. */
public final class JobSecret implements AutoCloseable {
  public static final String VARIABLE = "_JMPIRUN_SECRET";
  private static final int BYTES = 32;

  private final String value;
  private final Path sharedFolder;
  private @Nullable Path file;
  private boolean closed;

  public JobSecret(Path sharedFolder) {
    this.sharedFolder = sharedFolder;
    byte[] random = new byte[BYTES];
    new SecureRandom().nextBytes(random);
    value = HexFormat.of().formatHex(random);
  }

  public String value() {
    return value;
  }

  boolean matches(String shown) {
    return MessageDigest.isEqual(value.getBytes(UTF_8), shown.getBytes(UTF_8));
  }

  /** For an agent whose scheduler drops the environment: a file that only this user can read. */
  synchronized Path file() throws IOException {
    if (closed) {
      throw new IOException("all agents have joined");
    }
    if (file == null) {
      file = createFile();
      Files.writeString(file, value);
    }
    return file;
  }

  private Path createFile() throws IOException {
    try {
      return Files.createTempFile(Files.createDirectories(sharedFolder), "secret", "");
    } catch (AccessDeniedException | FileAlreadyExistsException taken) {
      // In a cache that users share, the folder is the first user's.
      return Files.createTempFile(sharedFolder.resolve("..").normalize(), "jmpirun.secret", "");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    Path written = file;
    if (written != null) {
      Background.discard(() -> Files.deleteIfExists(written));
    }
  }
}
