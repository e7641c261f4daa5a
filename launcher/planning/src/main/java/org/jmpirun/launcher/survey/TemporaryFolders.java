package org.jmpirun.launcher.survey;

import java.util.Optional;
import org.jmpirun.base.Sysroot;

/**
 * Where the user wants the job's folder made, instead of in TMPDIR.
 *
 * @param head the name of the host that jmpirun runs on
 */
public record TemporaryFolders(String head, Optional<String> onHead, Optional<String> elsewhere) {
  public static final TemporaryFolders DEFAULT =
      new TemporaryFolders("", Optional.empty(), Optional.empty());

  public Optional<String> onThisHost() {
    return Sysroot.LIVE.hostName().equals(head) ? onHead : elsewhere;
  }
}
