package mpjdev;

/** The fields of {@code mpi.Status}. */
public class Status {
  public int source;
  public int tag;

  /** Where the request is in its array, after {@code Waitany} and its like. */
  public int index;

  /** The message's length in array elements. */
  public int count;

  /** The same as {@link #count}. */
  public int numEls;

  public Status() {}
}
