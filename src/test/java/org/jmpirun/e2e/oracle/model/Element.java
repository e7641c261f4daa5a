package org.jmpirun.e2e.oracle.model;

import java.util.stream.Stream;

/** What a message is a sequence of: a predefined datatype, or one structure of unlike fields. */
public enum Element {
  BYTE(Scalar.BYTE),
  BOOLEAN(Scalar.BOOLEAN),
  CHAR(Scalar.CHAR),
  SHORT(Scalar.SHORT),
  INT(Scalar.INT),
  LONG(Scalar.LONG),
  FLOAT(Scalar.FLOAT),
  DOUBLE(Scalar.DOUBLE),
  FLOAT_COMPLEX(Scalar.FLOAT, Scalar.FLOAT),
  DOUBLE_COMPLEX(Scalar.DOUBLE, Scalar.DOUBLE),
  INT2(Scalar.INT, Scalar.INT),
  SHORT_INT(Scalar.SHORT, Scalar.INT),
  LONG_INT(Scalar.LONG, Scalar.INT),
  FLOAT_INT(Scalar.FLOAT, Scalar.INT),
  DOUBLE_INT(Scalar.DOUBLE, Scalar.INT),
  RECORD(Scalar.BYTE, Scalar.DOUBLE, Scalar.SHORT);

  private final Scalar[] fields;
  private final int[] offsets;
  private final int extent;

  /** Lays the fields out as a C compiler does, each at its natural alignment. */
  Element(Scalar... fields) {
    this.fields = fields;
    offsets = new int[fields.length];
    int end = 0;
    int alignment = 1;
    for (int i = 0; i < fields.length; i++) {
      int bytes = fields[i].bytes();
      offsets[i] = Math.ceilDiv(end, bytes) * bytes;
      end = offsets[i] + bytes;
      alignment = Math.max(alignment, bytes);
    }
    extent = Math.ceilDiv(end, alignment) * alignment;
  }

  public int fields() {
    return fields.length;
  }

  public Scalar field(int index) {
    return fields[index];
  }

  public int offset(int field) {
    return offsets[field];
  }

  public int extent() {
    return extent;
  }

  /** The bytes of data, without padding. */
  public int size() {
    return Stream.of(fields).mapToInt(Scalar::bytes).sum();
  }

  public boolean isComplex() {
    return this == FLOAT_COMPLEX || this == DOUBLE_COMPLEX;
  }

  /** Whether this is a value with an index, for MINLOC and MAXLOC. */
  public boolean isPair() {
    return fields.length == 2 && !isComplex();
  }

  public boolean isInteger() {
    return fields.length == 1 && this != BOOLEAN && !fields[0].isFloating();
  }

  /** The primitive of the arrays and buffers that hold this. */
  public Scalar carrier() {
    return fields.length == 1 || isComplex() ? fields[0] : Scalar.BYTE;
  }
}
