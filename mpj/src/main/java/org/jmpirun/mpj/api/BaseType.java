package org.jmpirun.mpj.api;

import java.lang.reflect.Array;
import mpi.ffi.Primitive;

/** The kinds of array that a datatype can describe. */
enum BaseType {
  BYTE(1, Primitive.BYTE),
  CHAR(2, Primitive.CHAR),
  SHORT(3, Primitive.SHORT),
  BOOLEAN(4, Primitive.BOOLEAN),
  INT(5, Primitive.INT),
  LONG(6, Primitive.LONG),
  FLOAT(7, Primitive.FLOAT),
  DOUBLE(8, Primitive.DOUBLE),
  PACKED(9, Primitive.BYTE),
  OBJECT(12, Primitive.BYTE),
  /** Of the markers {@code LB} and {@code UB}, and of types that have no elements. */
  NONE(-1, Primitive.BYTE);

  private static final BaseType[] ALL = values();

  /** MPJ Express's number. */
  final int code;

  /** What travels. */
  final Primitive element;

  BaseType(int code, Primitive element) {
    this.code = code;
    this.element = element;
  }

  static BaseType withCode(int code) {
    for (BaseType base : ALL) {
      if (base.code == code) {
        return base;
      }
    }
    throw new MPIException("the message was not sent through MPJ Express's API");
  }

  /** Whether a receiver can't tell the bytes of a message from its own count. */
  boolean hasOpenLength() {
    return this == OBJECT || this == PACKED;
  }

  boolean describes(Object array) {
    return this == OBJECT ? array instanceof Object[] : Primitive.ofArray(array) == element;
  }

  Object newArray(int length) {
    return this == OBJECT ? new Object[length] : Array.newInstance(element.type(), length);
  }

  mpi.Datatype engineType() {
    return switch (element) {
      case BYTE -> mpi.MPI.BYTE;
      case BOOLEAN -> mpi.MPI.BOOLEAN;
      case CHAR -> mpi.MPI.CHAR;
      case SHORT -> mpi.MPI.SHORT;
      case INT -> mpi.MPI.INT;
      case LONG -> mpi.MPI.LONG;
      case FLOAT -> mpi.MPI.FLOAT;
      case DOUBLE -> mpi.MPI.DOUBLE;
    };
  }
}
