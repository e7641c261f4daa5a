package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jmpirun.base.RawText;

/** The job's folders on this host, the files in them, and the keeper that will remove them. */
final class Workplace implements AutoCloseable {
  final Map<String, String> environment;
  final JobFolders folders;
  final Keeper keeper;
  private OutputStream file = OutputStream.nullOutputStream();

  Workplace(JobFolders folders, Map<String, String> environment) {
    this.folders = folders;
    this.environment = environment;
    keeper = new Keeper(folders, environment);
  }

  void beginFile(String path, boolean executable) throws IOException {
    file.close();
    Path target = folders.files().resolve(path).normalize();
    if (!target.startsWith(folders.files())) {
      throw new IOException(path + " is outside the job's folder");
    }
    Files.createDirectories(target.resolveSibling(""));
    file = Files.newOutputStream(target);
    if (executable) {
      Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx------"));
    }
  }

  void append(byte[] bytes) throws IOException {
    file.write(bytes);
  }

  /** Writes the last files, from their text. */
  void completeFiles(Map<String, String> texts) throws IOException {
    for (Map.Entry<String, String> text : texts.entrySet()) {
      beginFile(text.getKey(), false);
      append(RawText.encode(text.getValue()));
    }
    file.close();
  }

  @Override
  public void close() {
    keeper.close();
  }
}
