package mpi;

import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.MpiLibrary;

/** How a receive, probe or file access turned out. It is a snapshot, and needs no freeing. */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class Status {
  private static final int WORDS = 4;

  /** Room for the {@code MPI_Status} of any ABI. */
  static final int BYTES = WORDS * Long.BYTES;

  static final long RAW_BYTE = Handle.BYTE.value();

  private static final int SOURCE_OFFSET = MpiLibrary.ABI.statusSourceOffset();

  /** The library's {@code MPI_Status}, byte for byte. */
  protected final long[] data = new long[WORDS];

  private int index;

  /** A status of zeros. */
  protected Status() {}

  /** Reads {@link #BYTES} bytes. */
  static Status read(long address) {
    Status status = new Status();
    status.load(address);
    return status;
  }

  Status at(int index) {
    this.index = index;
    return this;
  }

  /** The sender's rank. */
  public int getSource() {
    return field(SOURCE_OFFSET);
  }

  /** The message's tag. */
  public int getTag() {
    return field(SOURCE_OFFSET + Integer.BYTES);
  }

  /** The operation's error: {@link MPI#SUCCESS}, since a failed call throws. */
  public int getError() {
    return field(SOURCE_OFFSET + 2 * Integer.BYTES);
  }

  /**
   * Where the request is in its array, after one of the {@code Any} and {@code Some} calls of
   * {@link Request}.
   */
  public int getIndex() {
    return index;
  }

  /** How many items arrived; {@link MPI#UNDEFINED} if that is no whole number or exceeds an int. */
  public int getCount(Datatype datatype) throws MPIException {
    return (int) query(Routine.Get_count, datatype);
  }

  /** How many basic elements arrived, counting those of an incomplete item. */
  public int getElements(Datatype datatype) throws MPIException {
    return (int) query(Routine.Get_elements, datatype);
  }

  /** As {@link #getElements}, without the limit of an int. */
  public Count getElementsX(Datatype datatype) throws MPIException {
    return new Count(query(Routine.Get_elements_x, datatype));
  }

  /** Whether {@link Request#cancel} succeeded. */
  public boolean isCancelled() throws MPIException {
    try (Call call = Call.blocking()) {
      return call.longs(data).result(Routine.Test_cancelled) != 0;
    }
  }

  /** Sets what {@link #isCancelled} returns. */
  public void setCancelled(boolean flag) throws MPIException {
    change(Routine.Status_set_cancelled, flag ? 1 : 0);
  }

  /** Sets what {@link #getElements} returns. */
  public void setElements(Datatype datatype, int count) throws MPIException {
    change(Routine.Status_set_elements, datatype.live(), Errors.requireCount(count));
  }

  /** Sets what {@link #getElementsX} returns. */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    change(Routine.Status_set_elements_x, datatype.live(), count.getCount());
  }

  /** Such as {@code Status[source=2, tag=7, bytes=16]}. */
  @Override
  public String toString() {
    return Descriptions.of(this);
  }

  private int field(int offset) {
    return (int) (data[offset / Long.BYTES] >> (offset % Long.BYTES * Byte.SIZE));
  }

  private long query(Routine routine, Datatype datatype) throws MPIException {
    try (Call call = Call.blocking()) {
      return call.longs(data).value(datatype.live()).result(routine);
    }
  }

  private void change(Routine routine, long... arguments) throws MPIException {
    try (Call call = Call.blocking()) {
      long address = call.output(BYTES);
      for (int i = 0; i < WORDS; i++) {
        Memory.putLong(address + (long) i * Long.BYTES, data[i]);
      }
      call.values(arguments).run(routine);
      load(address);
    }
  }

  /** Takes the content of a native status. */
  void load(long address) {
    for (int i = 0; i < WORDS; i++) {
      data[i] = Memory.getLong(address + (long) i * Long.BYTES);
    }
  }
}
