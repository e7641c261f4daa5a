package org.jmpirun.e2e.oracle.cases;

/** How a datatype arranges the elements of a message. */
public enum Shape {
  /** The element's own datatype. */
  PLAIN,
  /** A few elements in a row. */
  CONTIGUOUS,
  /** A few elements with gaps between them. */
  VECTOR,
  /** A vector with a negative stride. */
  BACKWARDS,
  /** Blocks out of order, one of them empty. */
  INDEXED,
  /** Data without gaps that starts above offset zero. */
  SHIFTED,
  /** Resized to leave a gap after each element. */
  PADDED,
  /** Resized to a negative lower bound. */
  NEGATIVE_LB,
  /** A structure of the element and a vector of it. */
  STRUCT,
  /** The whole message as one contiguous item, which is of size zero if the message is empty. */
  WHOLE,
  /** The whole message as one vector. */
  WHOLE_VECTOR,
  /** A matrix's column, resized to one element so that items interleave. */
  COLUMN
}
