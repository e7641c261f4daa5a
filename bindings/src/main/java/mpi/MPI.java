package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import mpi.ffi.Constant;
import mpi.ffi.Handle;
import mpi.ffi.Memory;
import mpi.ffi.MpiLibrary;
import org.jspecify.annotations.Nullable;

/**
 * Starts and ends MPI, and holds its constants. The numbers are those of the library in use, so
 * they differ between libraries: never store them or write them out as literals.
 */
@SuppressWarnings("ProtectedMembersInFinalClass")
public final class MPI {
  private static final Version STANDARD = standardVersion();

  /** Thread level: the process has one thread that matters to MPI. */
  public static final int THREAD_SINGLE = Constant.THREAD_SINGLE.value();

  /** Thread level: only the thread that started MPI calls it. */
  public static final int THREAD_FUNNELED = Constant.THREAD_FUNNELED.value();

  /** Thread level: any thread calls MPI, one at a time. */
  public static final int THREAD_SERIALIZED = Constant.THREAD_SERIALIZED.value();

  /** Thread level: threads call MPI at the same time. */
  public static final int THREAD_MULTIPLE = Constant.THREAD_MULTIPLE.value();

  /** Receives from whichever rank sends. */
  public static final int ANY_SOURCE = Constant.ANY_SOURCE.value();

  /** Receives whatever the tag. */
  public static final int ANY_TAG = Constant.ANY_TAG.value();

  /** A rank that is nobody: sending to it and receiving from it return at once. */
  public static final int PROC_NULL = Constant.PROC_NULL.value();

  /** What the root passes for its own rank in a collective on an intercommunicator. */
  public static final int ROOT = Constant.ROOT.value();

  /**
   * The answer where there is no rank, index or count; the colour of a rank that joins no part of a
   * split.
   */
  public static final int UNDEFINED = Constant.UNDEFINED.value();

  /** The bytes that each buffered message takes besides its data. */
  public static final int BSEND_OVERHEAD = Constant.BSEND_OVERHEAD.value();

  /** The topology of {@link Intracomm#createGraph}. */
  public static final int GRAPH = Constant.GRAPH.value();

  /** The topology of a distributed graph. */
  public static final int DIST_GRAPH = Constant.DIST_GRAPH.value();

  /** The topology of {@link Intracomm#createCart}. */
  public static final int CART = Constant.CART.value();

  /** Comparison: the same communicator, or groups of the same members in the same order. */
  public static final int IDENT = Constant.IDENT.value();

  /** Comparison: different communicators of the same members in the same order. */
  public static final int CONGRUENT = Constant.CONGRUENT.value();

  /** Comparison: the same members in another order. */
  public static final int SIMILAR = Constant.SIMILAR.value();

  /** Comparison: different members. */
  public static final int UNEQUAL = Constant.UNEQUAL.value();

  /** A number that is no attribute's key. */
  public static final int KEYVAL_INVALID = Constant.KEYVAL_INVALID.value();

  /** The key of the world's attribute for the largest tag. */
  public static final int TAG_UB = Constant.TAG_UB.value();

  /** The key of the world's attribute for the host's rank, if there is one. */
  public static final int HOST = Constant.HOST.value();

  /** The key of the world's attribute for a rank that can do ordinary input and output. */
  public static final int IO = Constant.IO.value();

  /** The key of the world's Boolean attribute for whether the ranks' clocks agree. */
  public static final int WTIME_IS_GLOBAL = Constant.WTIME_IS_GLOBAL.value();

  /** The key of the world's attribute for which of the job's programs this is. */
  public static final int APPNUM = Constant.APPNUM.value();

  /** The key of the world's attribute for the largest error code in use. */
  public static final int LASTUSEDCODE = Constant.LASTUSEDCODE.value();

  /** The key of the world's attribute for how many processes the job has room for. */
  public static final int UNIVERSE_SIZE = Constant.UNIVERSE_SIZE.value();

  /** The key of a window's Long attribute for its address. */
  public static final int WIN_BASE = Constant.WIN_BASE.value();

  /** The key of a window's attribute for its size in bytes: an Integer, or a Long if it must be. */
  public static final int WIN_SIZE = Constant.WIN_SIZE.value();

  /** The key of a window's attribute for its displacement unit in bytes. */
  public static final int WIN_DISP_UNIT = Constant.WIN_DISP_UNIT.value();

  /** A hint's key has fewer bytes than this. */
  public static final int MAX_INFO_KEY = Constant.MAX_INFO_KEY.value();

  /** A hint's value has fewer bytes than this. */
  public static final int MAX_INFO_VAL = Constant.MAX_INFO_VAL.value();

  /** An object's name is cut to fewer bytes than this. */
  public static final int MAX_OBJECT_NAME = Constant.MAX_OBJECT_NAME.value();

  /** A port's name has fewer bytes than this. */
  public static final int MAX_PORT_NAME = Constant.MAX_PORT_NAME.value();

  /** The name of a data representation has fewer bytes than this. */
  public static final int MAX_DATAREP_STRING = Constant.MAX_DATAREP_STRING.value();

  /** Row-major order of an array. */
  public static final int ORDER_C = Constant.ORDER_C.value();

  /** Column-major order of an array. */
  public static final int ORDER_FORTRAN = Constant.ORDER_FORTRAN.value();

  /** An array's dimension is dealt out in one block for each process. */
  public static final int DISTRIBUTE_BLOCK = Constant.DISTRIBUTE_BLOCK.value();

  /** An array's dimension is dealt out in turns. */
  public static final int DISTRIBUTE_CYCLIC = Constant.DISTRIBUTE_CYCLIC.value();

  /** An array's dimension is not dealt out. */
  public static final int DISTRIBUTE_NONE = Constant.DISTRIBUTE_NONE.value();

  /** The default block size of a distribution. */
  public static final int DISTRIBUTE_DFLT_DARG = Constant.DISTRIBUTE_DFLT_DARG.value();

  /** File mode: create the file if it is missing. */
  public static final int MODE_CREATE = Constant.MODE_CREATE.value();

  /** File mode: only read. */
  public static final int MODE_RDONLY = Constant.MODE_RDONLY.value();

  /** File mode: only write. */
  public static final int MODE_WRONLY = Constant.MODE_WRONLY.value();

  /** File mode: read and write. */
  public static final int MODE_RDWR = Constant.MODE_RDWR.value();

  /** File mode: delete the file when it is closed. */
  public static final int MODE_DELETE_ON_CLOSE = Constant.MODE_DELETE_ON_CLOSE.value();

  /** File mode: nobody else opens the file meanwhile. */
  public static final int MODE_UNIQUE_OPEN = Constant.MODE_UNIQUE_OPEN.value();

  /** File mode: fail if the file to create exists. */
  public static final int MODE_EXCL = Constant.MODE_EXCL.value();

  /** File mode: the file pointers start at the end. */
  public static final int MODE_APPEND = Constant.MODE_APPEND.value();

  /** File mode: the file is only accessed in sequence. */
  public static final int MODE_SEQUENTIAL = Constant.MODE_SEQUENTIAL.value();

  /** Starts the view of a sequential file at the shared file pointer. */
  public static final int DISPLACEMENT_CURRENT = Constant.DISPLACEMENT_CURRENT.value();

  /** Seeks from the start of the view. */
  public static final int SEEK_SET = Constant.SEEK_SET.value();

  /** Seeks from the file pointer. */
  public static final int SEEK_CUR = Constant.SEEK_CUR.value();

  /** Seeks from the end of the file. */
  public static final int SEEK_END = Constant.SEEK_END.value();

  /** Window assertion: the other side is ready, or holds no conflicting lock. */
  public static final int MODE_NOCHECK = Constant.MODE_NOCHECK.value();

  /** Window assertion: this fence completes no transfers. */
  public static final int MODE_NOPRECEDE = Constant.MODE_NOPRECEDE.value();

  /** Window assertion: nobody writes to this window before the next synchronization. */
  public static final int MODE_NOPUT = Constant.MODE_NOPUT.value();

  /**
   * Window assertion: this process has not written to its window since the last synchronization.
   */
  public static final int MODE_NOSTORE = Constant.MODE_NOSTORE.value();

  /** Window assertion: no transfers follow this fence. */
  public static final int MODE_NOSUCCEED = Constant.MODE_NOSUCCEED.value();

  /** A window lock that keeps all others out. */
  public static final int LOCK_EXCLUSIVE = Constant.LOCK_EXCLUSIVE.value();

  /** A window lock that others may hold too. */
  public static final int LOCK_SHARED = Constant.LOCK_SHARED.value();

  /** The number before the dot in the library's version of the standard. */
  public static final int VERSION = STANDARD.getVersion();

  /** The number after the dot in the library's version of the standard. */
  public static final int SUBVERSION = STANDARD.getSubVersion();

  /** No error. */
  public static final int SUCCESS = Constant.SUCCESS.value();

  /** Error class: permission denied. */
  public static final int ERR_ACCESS = Constant.ERR_ACCESS.value();

  /** Error class: a bad file mode. */
  public static final int ERR_AMODE = Constant.ERR_AMODE.value();

  /** Error class: a bad argument of no other class. */
  public static final int ERR_ARG = Constant.ERR_ARG.value();

  /** Error class: a bad window assertion. */
  public static final int ERR_ASSERT = Constant.ERR_ASSERT.value();

  /** Error class: a bad file name. */
  public static final int ERR_BAD_FILE = Constant.ERR_BAD_FILE.value();

  /** Error class: a bad base address. */
  public static final int ERR_BASE = Constant.ERR_BASE.value();

  /** Error class: a bad buffer. */
  public static final int ERR_BUFFER = Constant.ERR_BUFFER.value();

  /** Error class: a bad communicator. */
  public static final int ERR_COMM = Constant.ERR_COMM.value();

  /** Error class: a failed data conversion. */
  public static final int ERR_CONVERSION = Constant.ERR_CONVERSION.value();

  /** Error class: a bad count. */
  public static final int ERR_COUNT = Constant.ERR_COUNT.value();

  /** Error class: bad dimensions. */
  public static final int ERR_DIMS = Constant.ERR_DIMS.value();

  /** Error class: a bad displacement. */
  public static final int ERR_DISP = Constant.ERR_DISP.value();

  /** Error class: a data representation defined twice. */
  public static final int ERR_DUP_DATAREP = Constant.ERR_DUP_DATAREP.value();

  /** Error class: a bad file handle. */
  public static final int ERR_FILE = Constant.ERR_FILE.value();

  /** Error class: the file exists. */
  public static final int ERR_FILE_EXISTS = Constant.ERR_FILE_EXISTS.value();

  /** Error class: the file is open elsewhere. */
  public static final int ERR_FILE_IN_USE = Constant.ERR_FILE_IN_USE.value();

  /** Error class: a bad group. */
  public static final int ERR_GROUP = Constant.ERR_GROUP.value();

  /** Error class: a bad Info. */
  public static final int ERR_INFO = Constant.ERR_INFO.value();

  /** Error class: a hint's key is empty or too long. */
  public static final int ERR_INFO_KEY = Constant.ERR_INFO_KEY.value();

  /** Error class: no hint has that key. */
  public static final int ERR_INFO_NOKEY = Constant.ERR_INFO_NOKEY.value();

  /** Error class: a hint's value is empty or too long. */
  public static final int ERR_INFO_VALUE = Constant.ERR_INFO_VALUE.value();

  /** Error class: a fault in the library. */
  public static final int ERR_INTERN = Constant.ERR_INTERN.value();

  /** Error class: see each status. */
  public static final int ERR_IN_STATUS = Constant.ERR_IN_STATUS.value();

  /** Error class: another input or output failure. */
  public static final int ERR_IO = Constant.ERR_IO.value();

  /** Error class: a bad attribute key. */
  public static final int ERR_KEYVAL = Constant.ERR_KEYVAL.value();

  /** Error class: a bad lock type. */
  public static final int ERR_LOCKTYPE = Constant.ERR_LOCKTYPE.value();

  /** Error class: no such service is published. */
  public static final int ERR_NAME = Constant.ERR_NAME.value();

  /** Error class: the ranks' arguments to a collective disagree. */
  public static final int ERR_NOT_SAME = Constant.ERR_NOT_SAME.value();

  /** Error class: out of memory. */
  public static final int ERR_NO_MEM = Constant.ERR_NO_MEM.value();

  /** Error class: the disk is full. */
  public static final int ERR_NO_SPACE = Constant.ERR_NO_SPACE.value();

  /** Error class: the file is missing. */
  public static final int ERR_NO_SUCH_FILE = Constant.ERR_NO_SUCH_FILE.value();

  /** Error class: a bad operation. */
  public static final int ERR_OP = Constant.ERR_OP.value();

  /** Error class: a known error of no other class. */
  public static final int ERR_OTHER = Constant.ERR_OTHER.value();

  /** Error class: the request has not completed. */
  public static final int ERR_PENDING = Constant.ERR_PENDING.value();

  /** Error class: a bad port name. */
  public static final int ERR_PORT = Constant.ERR_PORT.value();

  /** Error class: over the disk quota. */
  public static final int ERR_QUOTA = Constant.ERR_QUOTA.value();

  /** Error class: a bad rank. */
  public static final int ERR_RANK = Constant.ERR_RANK.value();

  /** Error class: the file cannot be written. */
  public static final int ERR_READ_ONLY = Constant.ERR_READ_ONLY.value();

  /** Error class: a bad request. */
  public static final int ERR_REQUEST = Constant.ERR_REQUEST.value();

  /** Error class: conflicting accesses to a window. */
  public static final int ERR_RMA_CONFLICT = Constant.ERR_RMA_CONFLICT.value();

  /** Error class: a window access outside its epoch. */
  public static final int ERR_RMA_SYNC = Constant.ERR_RMA_SYNC.value();

  /** Error class: a bad root. */
  public static final int ERR_ROOT = Constant.ERR_ROOT.value();

  /** Error class: a bad service name. */
  public static final int ERR_SERVICE = Constant.ERR_SERVICE.value();

  /** Error class: a bad size. */
  public static final int ERR_SIZE = Constant.ERR_SIZE.value();

  /** Error class: processes could not be started. */
  public static final int ERR_SPAWN = Constant.ERR_SPAWN.value();

  /** Error class: a bad tag. */
  public static final int ERR_TAG = Constant.ERR_TAG.value();

  /** Error class: a bad or missing topology. */
  public static final int ERR_TOPOLOGY = Constant.ERR_TOPOLOGY.value();

  /** Error class: the message is longer than the buffer. */
  public static final int ERR_TRUNCATE = Constant.ERR_TRUNCATE.value();

  /** Error class: a bad datatype. */
  public static final int ERR_TYPE = Constant.ERR_TYPE.value();

  /** Error class: an unknown error. */
  public static final int ERR_UNKNOWN = Constant.ERR_UNKNOWN.value();

  /** Error class: an unknown data representation. */
  public static final int ERR_UNSUPPORTED_DATAREP = Constant.ERR_UNSUPPORTED_DATAREP.value();

  /** Error class: the library cannot do that. */
  public static final int ERR_UNSUPPORTED_OPERATION = Constant.ERR_UNSUPPORTED_OPERATION.value();

  /** Error class: a bad window. */
  public static final int ERR_WIN = Constant.ERR_WIN.value();

  /** Error class: out of system resources. The standard lacks it, so it equals no other class. */
  public static final int ERR_SYSRESOURCE = SUCCESS - 2;

  /** Error class: a rank that the call needs has failed. See {@link FaultTolerance}. */
  public static final int ERR_PROC_FAILED = Errors.ofOpenMpiAlone(75);

  /** Error class: a rank has failed that might have matched a receive, which is still pending. */
  public static final int ERR_PROC_FAILED_PENDING = Errors.ofOpenMpiAlone(76);

  /** Error class: the communicator has been revoked. */
  public static final int ERR_REVOKED = Errors.ofOpenMpiAlone(77);

  /** No predefined error code is larger. */
  public static final int ERR_LASTCODE = Constant.ERR_LASTCODE.value();

  /** No datatype. */
  public static final Datatype DATATYPE_NULL = Datatype.predefined(Datatype.NULL);

  /** A byte, which reductions take as unsigned. */
  public static final Datatype BYTE = Datatype.predefined(Datatype.BYTE);

  /** A char. */
  public static final Datatype CHAR = Datatype.predefined(Datatype.CHAR);

  /** A short. */
  public static final Datatype SHORT = Datatype.predefined(Datatype.SHORT);

  /** A boolean, one byte wide. */
  public static final Datatype BOOLEAN = Datatype.predefined(Datatype.BOOLEAN);

  /** An int. */
  public static final Datatype INT = Datatype.predefined(Datatype.INT);

  /** A long. */
  public static final Datatype LONG = Datatype.predefined(Datatype.LONG);

  /** A float. */
  public static final Datatype FLOAT = Datatype.predefined(Datatype.FLOAT);

  /** A double. */
  public static final Datatype DOUBLE = Datatype.predefined(Datatype.DOUBLE);

  /** A byte of the output of {@link Comm#pack}. */
  public static final Datatype PACKED = Datatype.predefined(Datatype.PACKED);

  /** An int and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype INT2 = Datatype.predefined(Datatype.INT2, BYTE);

  /** A short and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype SHORT_INT = Datatype.predefined(Datatype.SHORT_INT, BYTE);

  /** A long and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype LONG_INT = Datatype.predefined(Datatype.LONG_INT, BYTE);

  /** A float and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype FLOAT_INT = Datatype.predefined(Datatype.FLOAT_INT, BYTE);

  /** A double and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
  public static final Datatype DOUBLE_INT = Datatype.predefined(Datatype.DOUBLE_INT, BYTE);

  /** A complex number as two floats, the real part first. */
  public static final Datatype FLOAT_COMPLEX = Datatype.predefined(Datatype.FLOAT_COMPLEX, FLOAT);

  /** A complex number as two doubles, the real part first. */
  public static final Datatype DOUBLE_COMPLEX =
      Datatype.predefined(Datatype.DOUBLE_COMPLEX, DOUBLE);

  /** Reads and writes {@link #INT2} items in a buffer of bytes. */
  @SuppressWarnings("checkstyle:ConstantName")
  public static final Int2 int2 = new Int2(Integer.BYTES, Integer.BYTES);

  /** Reads and writes {@link #SHORT_INT} items in a buffer of bytes. */
  @SuppressWarnings("checkstyle:ConstantName")
  public static final ShortInt shortInt = new ShortInt(Short.BYTES, Integer.BYTES, Integer.BYTES);

  /** Reads and writes {@link #LONG_INT} items in a buffer of bytes. */
  @SuppressWarnings("checkstyle:ConstantName")
  public static final LongInt longInt = new LongInt(Long.BYTES, Long.BYTES, Integer.BYTES);

  /** Reads and writes {@link #FLOAT_INT} items in a buffer of bytes. */
  @SuppressWarnings("checkstyle:ConstantName")
  public static final FloatInt floatInt = new FloatInt(Integer.BYTES, Integer.BYTES);

  /** Reads and writes {@link #DOUBLE_INT} items in a buffer of bytes. */
  @SuppressWarnings("checkstyle:ConstantName")
  public static final DoubleInt doubleInt = new DoubleInt(Long.BYTES, Integer.BYTES);

  /** The largest value. */
  public static final Op MAX = Op.predefined(Handle.MAX);

  /** The smallest value. */
  public static final Op MIN = Op.predefined(Handle.MIN);

  /** The sum. */
  public static final Op SUM = Op.predefined(Handle.SUM);

  /** The product. */
  public static final Op PROD = Op.predefined(Handle.PROD);

  /** Logical and. */
  public static final Op LAND = Op.predefined(Handle.LAND);

  /** Bitwise and. */
  public static final Op BAND = Op.predefined(Handle.BAND);

  /** Logical or. */
  public static final Op LOR = Op.predefined(Handle.LOR);

  /** Bitwise or. */
  public static final Op BOR = Op.predefined(Handle.BOR);

  /** Logical exclusive or. */
  public static final Op LXOR = Op.predefined(Handle.LXOR);

  /** Bitwise exclusive or. */
  public static final Op BXOR = Op.predefined(Handle.BXOR);

  /** The smallest value of pairs, with the lowest index that has it. */
  public static final Op MINLOC = Op.predefined(Handle.MINLOC);

  /** The largest value of pairs, with the lowest index that has it. */
  public static final Op MAXLOC = Op.predefined(Handle.MAXLOC);

  /** For one-sided calls: overwrites the target's value. */
  public static final Op REPLACE = Op.predefined(Handle.REPLACE);

  /** For one-sided calls: leaves the target's value. */
  public static final Op NO_OP = Op.predefined(Handle.NO_OP);

  /** All the ranks of the job. */
  public static final Intracomm COMM_WORLD = Intracomm.predefined(Comm.WORLD);

  /** This process alone. */
  public static final Intracomm COMM_SELF = Intracomm.predefined(Comm.SELF);

  /** The group without members. */
  public static final Group GROUP_EMPTY = new Group(Group.getEmpty());

  /** A request with nothing to wait for. */
  public static final Request REQUEST_NULL = new Request(Request.NULL);

  /** Hints that describe how the process was started. */
  public static final Info INFO_ENV = Info.newEnv();

  /** No hints. */
  public static final Info INFO_NULL = new Info(Info.NULL);

  /** An error in the library ends the job. The default, except for files. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(Errhandler.getFatal());

  /** An error in the library is thrown as an {@link MPIException}. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(Errhandler.getReturn());

  /** Needless, since every member is static. */
  public MPI() {}

  /**
   * Starts MPI for a program that calls it from one thread, and returns a copy of the arguments.
   */
  public static String[] Init(String[] args) throws MPIException {
    String[] copy = args.clone();
    Lifecycle.start(Routine.Init, THREAD_SINGLE);
    return copy;
  }

  /** Starts MPI, asking for a thread level, and returns the level provided. */
  public static int InitThread(String[] args, int required) throws MPIException {
    Lifecycle.start(Routine.Init_thread, required);
    return queryThread();
  }

  /** Ends MPI. Every rank calls it, with all its communication complete. */
  public static void Finalize() throws MPIException {
    Lifecycle.end();
  }

  /** Whether MPI was started, even if it has ended since. */
  public static boolean isInitialized() throws MPIException {
    return MpiLibrary.isLoaded() && Routine.Initialized.flagResult();
  }

  /** Whether MPI has ended. */
  public static boolean isFinalized() throws MPIException {
    return MpiLibrary.isLoaded() && Routine.Finalized.flagResult();
  }

  /** The thread level provided. */
  public static int queryThread() throws MPIException {
    return Routine.Query_thread.intResult();
  }

  /** Whether this thread started MPI. */
  public static boolean isThreadMain() throws MPIException {
    return Routine.Is_thread_main.flagResult();
  }

  /** Seconds since a fixed time in the past, which may differ between ranks. */
  public static double wtime() throws MPIException {
    return Routine.Wtime.function().callForDouble();
  }

  /** The resolution of {@link #wtime}, in seconds. */
  public static double wtick() throws MPIException {
    return Routine.Wtick.function().callForDouble();
  }

  /** The version of the standard that the library implements; 0.0 if no library could be loaded. */
  public static Version getVersion() {
    return STANDARD;
  }

  /** The library's description of itself. It may be asked for at any time. */
  public static String getLibVersion() {
    try {
      return Routine.Get_library_version.textResult(Constant.MAX_LIBRARY_VERSION_STRING);
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }

  /** The name of this rank's host. */
  public static String getProcessorName() throws MPIException {
    return Routine.Get_processor_name.textResult(Constant.MAX_PROCESSOR_NAME);
  }

  /**
   * Gives buffered sends as much room as the array has. Each needs its data's size plus {@link
   * #BSEND_OVERHEAD}.
   */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    SendBuffer.attach(buffer);
  }

  /**
   * Waits until the buffered messages have left, and returns the attached array; null if there is
   * none.
   */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    return SendBuffer.detach();
  }

  /** Does nothing, as the standard defines for a program without a profiler. */
  public static void pControl(int level, @Nullable Object obj) {}

  /** A direct buffer of so many zero bytes, in native byte order. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return direct(capacity, 1);
  }

  /** A direct buffer of so many zero chars, in native byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return direct(capacity, Character.BYTES).asCharBuffer();
  }

  /** A direct buffer of so many zero shorts, in native byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return direct(capacity, Short.BYTES).asShortBuffer();
  }

  /** A direct buffer of so many zero ints, in native byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return direct(capacity, Integer.BYTES).asIntBuffer();
  }

  /** A direct buffer of so many zero longs, in native byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return direct(capacity, Long.BYTES).asLongBuffer();
  }

  /** A direct buffer of so many zero floats, in native byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return direct(capacity, Float.BYTES).asFloatBuffer();
  }

  /** A direct buffer of so many zero doubles, in native byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return direct(capacity, Double.BYTES).asDoubleBuffer();
  }

  /**
   * A view of the buffer from an index on, in the same byte order. It sets the buffer's position
   * there, and its limit to its capacity.
   */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return buf.clear().position(offset).slice().order(buf.order());
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(ByteBuffer.wrap(buf).order(ByteOrder.nativeOrder()), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static CharBuffer slice(CharBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(buf), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(buf), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static IntBuffer slice(IntBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(buf), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static LongBuffer slice(LongBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(buf), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(buf), offset);
  }

  /**
   * A view of the buffer from an index on. It sets the buffer's position there, and its limit to
   * its capacity.
   */
  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  /** A view of the array from an index on, to pass as a buffer. */
  public static DoubleBuffer slice(double[] buf, int offset) {
    return slice(DoubleBuffer.wrap(buf), offset);
  }

  /** Throws unless MPI is started and has not ended. */
  protected static void check() throws MPIException {
    Lifecycle.requireRunning();
  }

  /** Serializes an attribute's value. */
  protected static byte[] attrSet(@Nullable Object value) throws MPIException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new MPIException(e);
    }
    return bytes.toByteArray();
  }

  /** The reverse of {@link #attrSet}. */
  protected static @Nullable Object attrGet(byte[] value) throws MPIException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(value))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new MPIException(e);
    }
  }

  /** Whether this is a direct {@link Buffer}. */
  protected static boolean isDirectBuffer(@Nullable Object obj) {
    return obj instanceof Buffer buffer && buffer.isDirect();
  }

  /** Whether this is a {@link Buffer} that is not direct. */
  protected static boolean isHeapBuffer(@Nullable Object obj) {
    return obj instanceof Buffer && !isDirectBuffer(obj);
  }

  /** Throws unless the buffer is direct. */
  protected static void assertDirectBuffer(Buffer buf) {
    if (!buf.isDirect()) {
      throw new IllegalArgumentException(
          "this call needs a direct buffer, such as MPI.newByteBuffer gives");
    }
  }

  /** Throws unless both buffers are direct. */
  protected static void assertDirectBuffer(Buffer sendbuf, Buffer recvbuf) {
    assertDirectBuffer(sendbuf);
    assertDirectBuffer(recvbuf);
  }

  private static ByteBuffer direct(int elements, int elementBytes) {
    long bytes = (long) elements * elementBytes;
    if (bytes != (int) bytes) {
      throw new IllegalArgumentException(
          "a Buffer cannot have " + bytes + " bytes: use a MemorySegment past 2 GB");
    }
    return ByteBuffer.allocateDirect((int) bytes).order(ByteOrder.nativeOrder());
  }

  private static Version standardVersion() {
    if (!MpiLibrary.isLoaded()) {
      return new Version(0, 0);
    }
    try (Call call = Call.blocking()) {
      long version = call.outputInts(1);
      int subVersion = (int) call.result(Routine.Get_version);
      return new Version(Memory.getInt(version), subVersion);
    } catch (MPIException e) {
      throw new UncheckedMPIException(e);
    }
  }
}
