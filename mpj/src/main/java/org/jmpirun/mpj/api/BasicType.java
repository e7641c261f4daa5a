package org.jmpirun.mpj.api;

/** One of the datatypes in {@link MPI}. */
public class BasicType extends Datatype {
  BasicType(TypeMap map) {
    super(map);
  }

  BasicType(BaseType base) {
    super(TypeMap.dense(base, 1));
  }
}
