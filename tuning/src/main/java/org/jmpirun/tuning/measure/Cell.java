package org.jmpirun.tuning.measure;

import java.util.Optional;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.file.TunedCollective;

/** One thing that is timed: a collective or an exchange at one size, or a whole program. */
public record Cell(String operation, int bytes) {
  public static final Cell PROGRAM = new Cell("program", 0);

  public static Cell of(TunedCollective collective, int bytes) {
    return new Cell(collective.toString(), bytes);
  }

  /** Each rank sends to one neighbour and receives from the other. */
  public static Cell exchange(int bytes) {
    return new Cell("exchange", bytes);
  }

  public Optional<TunedCollective> collective() {
    return TunedCollective.named(operation);
  }

  /** Such as "allreduce of 16K bytes". */
  public String describe() {
    return bytes == 0 ? operation : operation + " of " + Sizes.format(bytes) + " bytes";
  }
}
