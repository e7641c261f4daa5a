package org.jmpirun.launcher.bootstrap;

import java.io.IOException;

/** Why no agent runs on a host: cause and cure, without the host's name. */
public final class StartFailure extends IOException {
  private static final long serialVersionUID = 1;

  public StartFailure(String reason) {
    super(reason);
  }
}
