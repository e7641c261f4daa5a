package org.jmpirun.e2e.oracle.model;

import java.util.SplittableRandom;

/** The reduction operations as the MPI standard defines them, on vectors of elements' fields. */
public enum Operation {
  MAX,
  MIN,
  SUM,
  PROD,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR,
  MINLOC,
  MAXLOC,
  REPLACE,
  NO_OP,
  /** A user's commutative operation: the sum of the bits, plus one. */
  USER_SUM,
  /** A user's operation that is not commutative: it composes maps {@code x -> ax + b}. */
  USER_COMPOSE;

  /** No product of these has a part of zero, whose sign would depend on the order. */
  private static final int[][] GAUSSIAN_PRIMES = {{2, 1}, {-2, -1}, {3, 2}, {-2, 3}, {4, 1}};

  public boolean isUsers() {
    return this == USER_SUM || this == USER_COMPOSE;
  }

  public boolean isOneSidedOnly() {
    return this == REPLACE || this == NO_OP;
  }

  /** Whether the standard defines the operation on such elements. */
  public boolean accepts(Element element) {
    boolean real = element.fields() == 1 && element != Element.BOOLEAN;
    return switch (this) {
      case MAX, MIN -> real;
      case SUM, PROD -> real || element.isComplex();
      case LAND, LOR, LXOR -> element.isInteger() || element == Element.BOOLEAN;
      case BAND, BOR, BXOR -> element.isInteger();
      case MINLOC, MAXLOC -> element.isPair();
      case REPLACE, NO_OP -> element != Element.RECORD;
      case USER_SUM, USER_COMPOSE -> element != Element.BOOLEAN;
    };
  }

  /**
   * Values whose result is the same in any grouping. Integers fill their range, so they overflow;
   * floating-point numbers stay exact.
   */
  public long[] operands(Element element, int elements, SplittableRandom random) {
    long[] values = new long[elements * element.fields()];
    for (int i = 0; i < values.length; i += element.fields()) {
      int[] prime = GAUSSIAN_PRIMES[(random.nextInt() >>> 1) % GAUSSIAN_PRIMES.length];
      for (int field = 0; field < element.fields(); field++) {
        Scalar scalar = element.field(field);
        values[i + field] =
            this == PROD && scalar.isFloating()
                ? scalar.of(prime[field])
                : operand(scalar, field, random.nextLong());
      }
    }
    return values;
  }

  /** {@code left op right}. In a one-sided call, the target's value is on the left. */
  public long[] apply(Element element, long[] left, long[] right) {
    long[] result = new long[left.length];
    for (int i = 0; i < result.length; i += element.fields()) {
      if (this == MINLOC || this == MAXLOC) {
        int order = element.field(0).compare(left[i], right[i]) * (this == MINLOC ? 1 : -1);
        boolean leftWins = order < 0 || (order == 0 && left[i + 1] < right[i + 1]);
        System.arraycopy(leftWins ? left : right, i, result, i, 2);
      } else if (this == PROD && element.isComplex()) {
        multiplyComplex(element.field(0), left, right, result, i);
      } else {
        for (int field = 0; field < element.fields(); field++) {
          Scalar scalar = element.field(field);
          result[i + field] = scalar.wrap(apply(scalar, left[i + field], right[i + field]));
        }
      }
    }
    return result;
  }

  private long operand(Scalar scalar, int field, long bits) {
    if (scalar == Scalar.BOOLEAN) {
      return bits & 1;
    }
    return switch (this) {
      // Few values, so that the index often has to break a tie.
      case MINLOC, MAXLOC -> scalar.of(field == 0 ? bits % 3 * 300 : bits % 1000);
      case LAND, LOR, LXOR -> bits % 3 == 0 ? 0 : scalar.wrap(bits);
      // Even factors would soon leave nothing but zeros.
      case PROD -> scalar.wrap(bits | 1);
      default -> scalar.isFloating() ? scalar.of(bits % 100_000 + 0.25) : scalar.wrap(bits);
    };
  }

  private long apply(Scalar scalar, long a, long b) {
    return switch (this) {
      case MAX -> scalar.compare(a, b) > 0 ? a : b;
      case MIN -> scalar.compare(a, b) < 0 ? a : b;
      case SUM -> scalar.isFloating() ? scalar.of(scalar.number(a) + scalar.number(b)) : a + b;
      case PROD -> scalar.isFloating() ? scalar.of(scalar.number(a) * scalar.number(b)) : a * b;
      case LAND -> a != 0 && b != 0 ? 1 : 0;
      case LOR -> a != 0 || b != 0 ? 1 : 0;
      case LXOR -> (a != 0) != (b != 0) ? 1 : 0;
      case BAND -> a & b;
      case BOR -> a | b;
      case BXOR -> a ^ b;
      case REPLACE -> b;
      case NO_OP -> a;
      case USER_SUM -> a + b + 1;
      case USER_COMPOSE -> compose(a, b, scalar.bytes() * Byte.SIZE / 2);
      case MINLOC, MAXLOC -> throw new AssertionError(this + " takes pairs");
    };
  }

  /** The upper half of a value is a map's factor, made odd to lose nothing; the lower, its term. */
  private static long compose(long outer, long inner, int half) {
    long mask = (1L << half) - 1;
    long factor = (outer >> half) | 1;
    return (factor * ((inner >> half) | 1)) << half | ((factor * inner + outer) & mask);
  }

  private static void multiplyComplex(Scalar part, long[] x, long[] y, long[] product, int at) {
    double a = part.number(x[at]);
    double b = part.number(x[at + 1]);
    double c = part.number(y[at]);
    double d = part.number(y[at + 1]);
    product[at] = part.of(a * c - b * d);
    product[at + 1] = part.of(a * d + b * c);
  }
}
