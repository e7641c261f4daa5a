package org.jmpirun.e2e.oracle.model;

import java.nio.ByteBuffer;

/**
 * A primitive value, held in a {@code long}: integers by their value, with BYTE and CHAR unsigned
 * as in MPI, and floating-point numbers by their bits.
 */
public enum Scalar {
  BYTE(1),
  BOOLEAN(1),
  CHAR(2),
  SHORT(2),
  INT(4),
  LONG(8),
  FLOAT(4),
  DOUBLE(8);

  private final int bytes;

  Scalar(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Drops the bits that do not fit, as overflow does. */
  public long wrap(long value) {
    return switch (this) {
      case BYTE, BOOLEAN -> value & 0xff;
      case CHAR -> (char) value;
      case SHORT -> (short) value;
      case INT, FLOAT -> (int) value;
      case LONG, DOUBLE -> value;
    };
  }

  long of(double number) {
    return switch (this) {
      case FLOAT -> Float.floatToRawIntBits((float) number);
      case DOUBLE -> Double.doubleToRawLongBits(number);
      default -> wrap((long) number);
    };
  }

  double number(long value) {
    return switch (this) {
      case FLOAT -> Float.intBitsToFloat((int) value);
      case DOUBLE -> Double.longBitsToDouble(value);
      default -> value;
    };
  }

  int compare(long a, long b) {
    return isFloating() ? Double.compare(number(a), number(b)) : Long.compare(a, b);
  }

  long read(ByteBuffer memory, int offset) {
    return wrap(
        switch (bytes) {
          case 1 -> memory.get(offset);
          case 2 -> memory.getShort(offset);
          case 4 -> memory.getInt(offset);
          default -> memory.getLong(offset);
        });
  }

  void write(ByteBuffer memory, int offset, long value) {
    switch (bytes) {
      case 1 -> memory.put(offset, (byte) value);
      case 2 -> memory.putShort(offset, (short) value);
      case 4 -> memory.putInt(offset, (int) value);
      default -> memory.putLong(offset, value);
    }
  }
}
