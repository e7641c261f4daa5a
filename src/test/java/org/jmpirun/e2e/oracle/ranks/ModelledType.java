package org.jmpirun.e2e.oracle.ranks;

import mpi.Datatype;
import org.jmpirun.e2e.oracle.model.TypeMap;

/** A datatype of the library beside the oracle's own model of it. */
record ModelledType(Datatype handle, TypeMap map) {
  /** How many items make a message of so many elements. */
  int items(int elements) {
    return map.offsets().length == 0 ? 1 : elements / map.offsets().length;
  }
}
