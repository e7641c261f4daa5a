package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteOrder;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have open together. Offsets count the view's elementary
 * type, at first bytes. Errors are thrown by default. Buffers are as in {@link Comm}. A collective
 * in two halves does its whole transfer in the first, as the standard allows.
 */
public final class File implements AutoCloseable {
  private static final long NULL = Handle.FILE_NULL.value();
  private static final long AT_POINTER = -1;

  /** How a read uses its buffer: a library may count bytes that it never stored. */
  private static final Access FILLED = Access.UPDATE;

  /** Null in a sequential file, which has no positions to ask for. */
  private final @Nullable FileEnd end;

  private long handle;
  private final String name;

  /** Whether the view is external32 and this machine is not big-endian. */
  private boolean swapped;

  private FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
  private @Nullable Split split;

  private record Split(Routine routine, Status status) {}

  /** Opens a file on all ranks, with {@code MPI.MODE_*} flags. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, null);
  }

  /** Opens a file on all ranks, with hints. */
  public File(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
    try (Call call = Call.blocking()) {
      // Open MPI 4.1 does not open a name of one character.
      handle =
          call.value(comm.live())
              .text(filename.length() == 1 && !filename.equals("/") ? "./" + filename : filename)
              .values(amode, Info.optional(info))
              .result(Routine.File_open);
    }
    name = filename;
    end = (amode & MPI.MODE_SEQUENTIAL) == 0 ? new FileEnd(this, comm) : null;
  }

  /** Closes the file on all ranks. A second call does nothing. */
  @Override
  public void close() throws MPIException {
    if (handle != NULL) {
      handle = Routine.File_close.update(handle);
      if (end != null) {
        end.close();
      }
    }
  }

  /** Deletes a file that is not open. */
  public static void delete(String filename) throws MPIException {
    delete(filename, null);
  }

  /** Deletes a file, with hints. */
  public static void delete(String filename, @Nullable Info info) throws MPIException {
    try (Call call = Call.blocking()) {
      call.text(filename).value(Info.optional(info)).run(Routine.File_delete);
    }
  }

  /** Cuts or extends the file to so many bytes, on all ranks. */
  public void setSize(long size) throws MPIException {
    Routine.File_set_size.call(live(), size);
    forgetEnd();
  }

  /** Reserves storage for so many bytes, on all ranks. */
  public void preallocate(long size) throws MPIException {
    Routine.File_preallocate.call(live(), size);
  }

  /** The file's size in bytes. */
  public long getSize() throws MPIException {
    return Routine.File_get_size.result(live());
  }

  /** The ranks that have the file open. */
  public Group getGroup() throws MPIException {
    return new Group(Routine.File_get_group.result(live()));
  }

  /** The flags that the file was opened with. */
  public int getAMode() throws MPIException {
    return Routine.File_get_amode.intResult(live());
  }

  /** Sets hints, on all ranks. */
  public void setInfo(Info info) throws MPIException {
    Routine.File_set_info.call(live(), info.live());
  }

  /** The hints in use, as a new object. */
  public Info getInfo() throws MPIException {
    return new Info(Routine.File_get_info.result(live()));
  }

  /**
   * Sets what this rank sees of the file: copies of {@code filetype} from byte {@code disp} on. All
   * ranks call it, and the file pointers go back to 0.
   */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    setView(disp, etype, filetype, datarep, null);
  }

  /** Sets the view, with hints. */
  public void setView(
      long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info)
      throws MPIException {
    // Libraries convert wrongly or not at all. Java's types have the same sizes in all three
    // representations, so only the byte order is left, which the bindings see to.
    boolean portable = "external32".equalsIgnoreCase(datarep);
    try (ByteTypes types = new ByteTypes();
        Call call = Call.blocking()) {
      call.values(live(), disp, types.handleOf(etype), types.handleOf(filetype))
          .text(portable || "internal".equalsIgnoreCase(datarep) ? "native" : datarep)
          .value(Info.optional(info))
          .run(Routine.File_set_view);
    }
    view = new FileView(disp, etype, filetype, datarep);
    swapped = portable && !ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN);
    forgetEnd();
  }

  /** The view as it was last set, with the same datatype objects. */
  public FileView getView() {
    return view;
  }

  /** Reads at this rank's file pointer, which advances. */
  public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_read, AT_POINTER, buf, FILLED, count, type);
  }

  /** Starts reading at this rank's file pointer, which advances. */
  public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iRead(Buffer, int, Datatype)}, on native segments. */
  public Request iRead(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iRead(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iRead(Object buf, int count, Datatype type) {
    return Unchecked.get(() -> start(Routine.File_iread, AT_POINTER, buf, FILLED, count, type));
  }

  /** Writes at this rank's file pointer, which advances. */
  public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_write, AT_POINTER, buf, Access.READ, count, type);
  }

  /** Starts writing at this rank's file pointer, which advances. */
  public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWrite(Buffer, int, Datatype)}, on native segments. */
  public Request iWrite(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWrite(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iWrite(Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iwrite, AT_POINTER, buf, Access.READ, count, type));
  }

  /** Reads at this rank's file pointer, together with all ranks. */
  public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_read_all, AT_POINTER, buf, FILLED, count, type);
  }

  /** Starts reading at this rank's file pointer, together with all ranks. */
  public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_all, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iReadAll(Buffer, int, Datatype)}, on native segments. */
  public Request iReadAll(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_all, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iReadAll(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iReadAll(Object buf, int count, Datatype type) {
    return Unchecked.get(() -> start(Routine.File_iread_all, AT_POINTER, buf, FILLED, count, type));
  }

  /** Begins a {@link #readAll} in two halves. */
  public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_read_all, readAll(buf, count, type));
  }

  /** Ends a {@link #readAllBegin}. */
  public Status readAllEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_read_all);
  }

  /** Writes at this rank's file pointer, together with all ranks. */
  public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_write_all, AT_POINTER, buf, Access.READ, count, type);
  }

  /** Starts writing at this rank's file pointer, together with all ranks. */
  public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite_all, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAll(Buffer, int, Datatype)}, on native segments. */
  public Request iWriteAll(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite_all, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAll(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iWriteAll(Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iwrite_all, AT_POINTER, buf, Access.READ, count, type));
  }

  /** Begins a {@link #writeAll} in two halves. */
  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_write_all, writeAll(buf, count, type));
  }

  /** Ends a {@link #writeAllBegin}. */
  public Status writeAllEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_write_all);
  }

  /** Reads at an offset. */
  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return transfer(Routine.File_read_at, offsetOf(offset), buf, FILLED, count, type);
  }

  /** Starts reading at an offset. */
  public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_at, offsetOf(offset), buf, FILLED, count, type);
  }

  /** As {@link #iReadAt(long, Buffer, int, Datatype)}, on native segments. */
  public Request iReadAt(long offset, MemorySegment buf, int count, Datatype type)
      throws MPIException {
    return start(Routine.File_iread_at, offsetOf(offset), buf, FILLED, count, type);
  }

  /** As {@link #iReadAt(long, Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iReadAt(long offset, Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iread_at, offsetOf(offset), buf, FILLED, count, type));
  }

  /** Writes at an offset. */
  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return transfer(Routine.File_write_at, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** Starts writing at an offset. */
  public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite_at, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAt(long, Buffer, int, Datatype)}, on native segments. */
  public Request iWriteAt(long offset, MemorySegment buf, int count, Datatype type)
      throws MPIException {
    return start(Routine.File_iwrite_at, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAt(long, Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iWriteAt(long offset, Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iwrite_at, offsetOf(offset), buf, Access.READ, count, type));
  }

  /** Reads at an offset, together with all ranks. */
  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return transfer(Routine.File_read_at_all, offsetOf(offset), buf, FILLED, count, type);
  }

  /** Starts reading at an offset, together with all ranks. */
  public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_at_all, offsetOf(offset), buf, FILLED, count, type);
  }

  /** As {@link #iReadAtAll(long, Buffer, int, Datatype)}, on native segments. */
  public Request iReadAtAll(long offset, MemorySegment buf, int count, Datatype type)
      throws MPIException {
    return start(Routine.File_iread_at_all, offsetOf(offset), buf, FILLED, count, type);
  }

  /** As {@link #iReadAtAll(long, Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iReadAtAll(long offset, Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iread_at_all, offsetOf(offset), buf, FILLED, count, type));
  }

  /** Begins a {@link #readAtAll} in two halves. */
  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_read_at_all, readAtAll(offset, buf, count, type));
  }

  /** Ends a {@link #readAtAllBegin}. */
  public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_read_at_all);
  }

  /** Writes at an offset, together with all ranks. */
  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return transfer(Routine.File_write_at_all, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** Starts writing at an offset, together with all ranks. */
  public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(Routine.File_iwrite_at_all, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAtAll(long, Buffer, int, Datatype)}, on native segments. */
  public Request iWriteAtAll(long offset, MemorySegment buf, int count, Datatype type)
      throws MPIException {
    return start(Routine.File_iwrite_at_all, offsetOf(offset), buf, Access.READ, count, type);
  }

  /** As {@link #iWriteAtAll(long, Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iWriteAtAll(long offset, Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iwrite_at_all, offsetOf(offset), buf, Access.READ, count, type));
  }

  /** Begins a {@link #writeAtAll} in two halves. */
  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_write_at_all, writeAtAll(offset, buf, count, type));
  }

  /** Ends a {@link #writeAtAllBegin}. */
  public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_write_at_all);
  }

  /** Reads at the file pointer that all ranks share. */
  public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_read_shared, AT_POINTER, buf, FILLED, count, type);
  }

  /** Starts reading at the file pointer that all ranks share. */
  public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_shared, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iReadShared(Buffer, int, Datatype)}, on native segments. */
  public Request iReadShared(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iread_shared, AT_POINTER, buf, FILLED, count, type);
  }

  /** As {@link #iReadShared(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iReadShared(Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iread_shared, AT_POINTER, buf, FILLED, count, type));
  }

  /** Writes at the file pointer that all ranks share. */
  public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_write_shared, AT_POINTER, buf, Access.READ, count, type);
  }

  /** Starts writing at the file pointer that all ranks share. */
  public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite_shared, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWriteShared(Buffer, int, Datatype)}, on native segments. */
  public Request iWriteShared(MemorySegment buf, int count, Datatype type) throws MPIException {
    return start(Routine.File_iwrite_shared, AT_POINTER, buf, Access.READ, count, type);
  }

  /** As {@link #iWriteShared(Buffer, int, Datatype)}, on arrays, and unchecked. */
  public Request iWriteShared(Object buf, int count, Datatype type) {
    return Unchecked.get(
        () -> start(Routine.File_iwrite_shared, AT_POINTER, buf, Access.READ, count, type));
  }

  /** Reads at the shared file pointer, all ranks together and in rank order. */
  public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_read_ordered, AT_POINTER, buf, FILLED, count, type);
  }

  /** Begins a {@link #readOrdered} in two halves. */
  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_read_ordered, readOrdered(buf, count, type));
  }

  /** Ends a {@link #readOrderedBegin}. */
  public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_read_ordered);
  }

  /** Writes at the shared file pointer, all ranks together and in rank order. */
  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return transfer(Routine.File_write_ordered, AT_POINTER, buf, Access.READ, count, type);
  }

  /** Begins a {@link #writeOrdered} in two halves. */
  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    requireNoSplit();
    split = new Split(Routine.File_write_ordered, writeOrdered(buf, count, type));
  }

  /** Ends a {@link #writeOrderedBegin}. */
  public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
    return endSplit(Routine.File_write_ordered);
  }

  /** Moves this rank's file pointer; {@code whence} is one of {@code MPI.SEEK_*}. */
  public void seek(long offset, int whence) throws MPIException {
    Routine.File_seek.call(live(), offset, whence);
  }

  /** Moves the shared file pointer. All ranks call it alike. */
  public void seekShared(long offset, int whence) throws MPIException {
    Routine.File_seek_shared.call(live(), offset, whence);
  }

  /** This rank's file pointer. */
  public long getPosition() throws MPIException {
    return Routine.File_get_position.result(live());
  }

  /** The shared file pointer. */
  public long getPositionShared() throws MPIException {
    return Routine.File_get_position_shared.result(live());
  }

  /** The byte of the file at an offset of the view. */
  public long getByteOffset(long offset) throws MPIException {
    return Routine.File_get_byte_offset.result(live(), offsetOf(offset));
  }

  /** A datatype's extent in the file, counted as {@link Datatype#getExtent} does. */
  public int getTypeExtent(Datatype type) throws MPIException {
    return type.inElements(Routine.File_get_type_extent.result(live(), type.live()));
  }

  /** Sets, on all ranks, whether overlapping accesses take effect one after another. */
  public void setAtomicity(boolean atomicity) throws MPIException {
    Routine.File_set_atomicity.call(live(), atomicity ? 1 : 0);
  }

  /** Whether overlapping accesses take effect one after another. */
  public boolean getAtomicity() throws MPIException {
    return Routine.File_get_atomicity.flagResult(live());
  }

  /** Writes all ranks' changes to storage, and makes them visible here. */
  public void sync() throws MPIException {
    Routine.File_sync.call(live());
    forgetEnd();
  }

  /** Sets what the library's errors on this file lead to. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errhandler.setOn(Routine.File_set_errhandler, live());
  }

  /** The error handler in force. */
  public Errhandler getErrhandler() throws MPIException {
    return Errhandler.of(Routine.File_get_errhandler, live());
  }

  /** Runs the error handler with this code. */
  public void callErrhandler(int errorCode) throws MPIException {
    Routine.File_call_errhandler.call(live(), errorCode);
  }

  /** Such as {@code File[out.dat]}. */
  @Override
  public String toString() {
    return Descriptions.describe(this, handle == NULL, () -> name);
  }

  private long live() throws MPIException {
    if (handle == NULL) {
      throw Errors.of(Constant.ERR_FILE, "the file is closed");
    }
    return handle;
  }

  private static long offsetOf(long offset) throws MPIException {
    if (offset < 0) {
      throw Errors.of(Constant.ERR_ARG, "the offset " + offset + " is negative");
    }
    return offset;
  }

  private Status transfer(
      Routine routine,
      long offset,
      @Nullable Object buffer,
      Access access,
      int count,
      Datatype type)
      throws MPIException {
    long bytes = bytesToMove(routine, offset, access, count, type);
    try (Call call = Call.blocking()) {
      return at(call, offset).fileData(buffer, access, count, type, bytes, swapped).status(routine);
    }
  }

  private Request start(
      Routine routine, long offset, Object buffer, Access access, int count, Datatype type)
      throws MPIException {
    long bytes = bytesToMove(routine, offset, access, count, type);
    try (Call call = Call.nonBlocking()) {
      return at(call, offset).fileData(buffer, access, count, type, bytes, swapped).start(routine);
    }
  }

  private long bytesToMove(Routine routine, long offset, Access access, int count, Datatype type)
      throws MPIException {
    long bytes = Errors.requireCount(count) * type.layout().size();
    return end == null || access == Access.READ ? bytes : end.readable(routine, offset, bytes);
  }

  private void forgetEnd() {
    if (end != null) {
      end.forget();
    }
  }

  private Call at(Call call, long offset) throws MPIException {
    return offset == AT_POINTER ? call.value(live()) : call.value(live()).value(offset);
  }

  private void requireNoSplit() throws MPIException {
    if (split != null) {
      throw Errors.of(
          Constant.ERR_IO, "a collective in two halves is under way on this file: end it first");
    }
  }

  private Status endSplit(Routine routine) throws MPIException {
    live();
    Split begun = split;
    if (begun == null || begun.routine != routine) {
      throw Errors.of(
          Constant.ERR_IO, "no such collective is under way on this file: begin it first");
    }
    split = null;
    return begun.status;
  }
}
