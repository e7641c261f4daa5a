package org.jmpirun.mpj.api;

/** Items side by side. */
public class Contiguous extends Datatype {
  Contiguous(int count, Datatype oldtype) {
    super(new TypeMap.Builder().add(0, count, oldtype.map).build());
  }
}
