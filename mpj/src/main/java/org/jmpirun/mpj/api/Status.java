package org.jmpirun.mpj.api;

/** How a receive or a probe turned out. */
public class Status extends mpjdev.Status implements Freeable {
  private BaseType base = BaseType.NONE;
  private int sentElements;
  private long bytes;
  private boolean cancelled;

  public Status() {}

  public Status(mpjdev.Status other) {
    source = other.source;
    tag = other.tag;
    index = other.index;
    count = other.count;
    numEls = other.numEls;
    sentElements = other.numEls;
    if (other instanceof Status full) {
      base = full.base;
      sentElements = full.sentElements;
      bytes = full.bytes;
      cancelled = full.cancelled;
    }
  }

  Status(int source, int tag, BaseType base, int elements, long bytes) {
    this.source = source;
    this.tag = tag;
    this.base = base;
    this.bytes = bytes;
    index = MPI.UNDEFINED;
    count = elements;
    numEls = elements;
    sentElements = elements;
  }

  static Status empty() {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, BaseType.NONE, 0, 0);
  }

  static Status fromNobody() {
    return new Status(MPI.PROC_NULL, MPI.ANY_TAG, BaseType.NONE, 0, 0);
  }

  static Status cancelled() {
    Status status = empty();
    status.cancelled = true;
    return status;
  }

  /** How many items the message has; {@link MPI#UNDEFINED} if that is no whole number. */
  public int Get_count(Datatype datatype) throws MPIException {
    int elements = Get_elements(datatype);
    if (elements <= 0 || datatype.map.size == 0) {
      return Math.min(elements, 0);
    }
    return elements % datatype.map.size == 0 ? elements / datatype.map.size : MPI.UNDEFINED;
  }

  /** How many array elements the message has, counting those of an incomplete item. */
  public int Get_elements(Datatype datatype) throws MPIException {
    BaseType asked = datatype.map.base;
    if (asked == base || base == BaseType.NONE || sentElements == 0) {
      return sentElements;
    }
    long width = asked.element.bytes();
    boolean whole = base != BaseType.OBJECT && asked != BaseType.OBJECT && bytes % width == 0;
    return whole && bytes / width <= Integer.MAX_VALUE ? (int) (bytes / width) : MPI.UNDEFINED;
  }

  public boolean Test_cancelled() throws MPIException {
    return cancelled;
  }

  /** A status holds nothing outside the heap. */
  @Override
  public void free() {}
}
