package org.jmpirun.tuning.measure;

import org.jmpirun.tuning.file.TunedCollective;

/** One thing that is timed: a collective at one size, or a whole program. */
public record Cell(String operation, int bytes) {
  public static final Cell PROGRAM = new Cell("program", 0);

  public static Cell of(TunedCollective collective, int bytes) {
    return new Cell(collective.toString(), bytes);
  }
}
