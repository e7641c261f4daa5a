package org.jmpirun.e2e.cluster;

import java.util.List;
import org.jmpirun.e2e.support.Project;

/** A copy of the checkout's commands that one host has and the others don't see. */
record PrivateInstallation(String home) {
  static PrivateInstallation on(Node node, String name) {
    String home = "/run/" + name;
    String copy = "mkdir -p \"$0/lib\" && cp -r bin etc libexec \"$0\" && cp lib/*.jar \"$0/lib\"";
    node.command("sh", "-c", copy, home).in(Project.HOME).run().succeeded();
    return new PrivateInstallation(home);
  }

  /** The start of a command. It makes no start-up cache, which would outlast the test. */
  List<String> jmpirun() {
    return List.of("env", "JMPIRUN_AOT=off", home + "/bin/jmpirun", "--connect-timeout", "60s");
  }
}
