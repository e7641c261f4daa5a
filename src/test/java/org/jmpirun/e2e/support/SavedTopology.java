package org.jmpirun.e2e.support;

import java.nio.file.Path;

/** Gives a saved host processors. */
public final class SavedTopology {
  private SavedTopology() {}

  /** The description is hwloc's, such as {@code package:2 core:4 pu:2}, or the path of its XML. */
  public static SavedHost in(Path root, String description) {
    Command.of(
            "lstopo-no-graphics",
            "-f",
            "--whole-io",
            "-i",
            description,
            root.resolve("topology.xml"))
        .run()
        .succeeded();
    return SavedHost.in(root);
  }
}
