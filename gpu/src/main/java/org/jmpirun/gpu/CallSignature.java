package org.jmpirun.gpu;

/**
 * What all ranks of a call must agree on.
 *
 * @param count the elements of a buffer; where it has a block for each rank, of one block
 */
@SuppressWarnings("EnumOrdinal") // Only ranks of one release exchange the ordinals.
record CallSignature(
    Collective collective, DataType type, Reduction reduction, int root, long count) {

  /** The {@link #kind} of a rank that is closing the communicator. */
  static final long CLOSE = -1;

  /** Says in words what a rank does, from its {@link #kind} and count. */
  static String describe(long kind, long count) {
    if (kind == CLOSE) {
      return "closes the communicator";
    }
    Collective collective = Collective.values()[(int) (kind & 0xff)];
    DataType type = DataType.values()[(int) (kind >> 8 & 0xff)];
    Reduction reduction = Reduction.values()[(int) (kind >> 16 & 0xff)];
    String root = "root " + (kind >> 24);
    String detail =
        switch (collective) {
          case ALL_REDUCE, REDUCE_SCATTER -> ", " + reduction;
          case REDUCE -> ", " + reduction + ", " + root;
          case BROADCAST -> ", " + root;
          case ALL_GATHER, ALL_TO_ALL, SEND_RECEIVE -> "";
        };
    return "calls " + collective + "(" + type + "[" + count + "]" + detail + ")";
  }

  /** All but the count, in one word. */
  long kind() {
    return collective.ordinal()
        | type.ordinal() << 8
        | reduction.ordinal() << 16
        | (long) root << 24;
  }

  long bytes() {
    return count * type.bytes();
  }
}
