package org.jmpirun.launcher.report;

import java.util.StringJoiner;

/** Times the steps of a launch. */
public final class LaunchTimings {
  private final StringJoiner text = new StringJoiner(", ", "Launch phases: ", "");
  private long lastNanos = System.nanoTime();

  public void finished(String phase) {
    long now = System.nanoTime();
    text.add(phase + " " + (now - lastNanos) / 1_000_000 + " ms");
    lastNanos = now;
  }

  public String line() {
    return text.toString();
  }
}
