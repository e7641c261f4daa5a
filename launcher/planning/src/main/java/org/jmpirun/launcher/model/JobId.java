package org.jmpirun.launcher.model;

import org.jmpirun.base.Secrets;

/** A job's name, the same on all of its hosts. Ranks see it in {@code JMPIRUN_JOB_ID}. */
public record JobId(String value) {
  private static final int HEX_DIGITS = 12;

  public static JobId create() {
    return new JobId("jmpirun-" + Secrets.create().substring(0, HEX_DIGITS));
  }
}
