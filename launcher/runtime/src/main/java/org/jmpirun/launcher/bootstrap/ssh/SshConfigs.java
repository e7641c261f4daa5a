package org.jmpirun.launcher.bootstrap.ssh;

import java.io.IOException;

/** The user's SSH configuration. */
interface SshConfigs {
  SshConfig of(SshTarget target) throws IOException;
}
