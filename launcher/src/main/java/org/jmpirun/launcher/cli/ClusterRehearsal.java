package org.jmpirun.launcher.cli;

import java.io.IOException;
import org.jmpirun.launcher.bootstrap.BootstrapRehearsal;

/** The jmpirun that {@code libexec/build-aot} runs to make the cache for jobs on several hosts. */
public final class ClusterRehearsal {
  private ClusterRehearsal() {}

  public static void main(String[] arguments) throws IOException {
    BootstrapRehearsal.run();
    Rehearsal.loadClassesOfLinkedPrograms();
    JmpirunCommand.main(arguments);
  }
}
