package org.jmpirun.mpj.api;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, and holds the constants. Nothing native is loaded before {@link #Init}. */
@SuppressWarnings("NullAway.Init")
public class MPI {
  public static final boolean DEBUG = true;
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;

  public static int UNDEFINED = -1;
  public static int ANY_SOURCE = -2;
  public static int ANY_TAG = -2;

  /** MPJ Express has -3 here but gives -1 for a missing neighbour, and programs test for either. */
  public static int PROC_NULL = -1;

  public static int THREAD_SINGLE = 1;
  public static int THREAD_FUNNELED = 2;
  public static int THREAD_SERIALIZED = 3;
  public static int THREAD_MULTIPLE = 4;
  public static int GRAPH = 1;
  public static int CART = 2;
  public static int TAG_UB = 1;
  public static int HOST = 2;
  public static int IO = 3;
  public static int BSEND_OVERHEAD;
  public static int SEND_OVERHEAD;
  public static int RECV_OVERHEAD;

  /** Chooses among MPJ Express's own collectives, so nothing reads it here. */
  public static boolean isOldSelected;

  public static Datatype NULL = new BasicType(TypeMap.dense(BaseType.NONE, 0));
  public static Datatype BYTE = new BasicType(BaseType.BYTE);
  public static Datatype CHAR = new BasicType(BaseType.CHAR);
  public static Datatype SHORT = new BasicType(BaseType.SHORT);
  public static Datatype BOOLEAN = new BasicType(BaseType.BOOLEAN);
  public static Datatype INT = new BasicType(BaseType.INT);
  public static Datatype LONG = new BasicType(BaseType.LONG);
  public static Datatype FLOAT = new BasicType(BaseType.FLOAT);
  public static Datatype DOUBLE = new BasicType(BaseType.DOUBLE);
  public static Datatype PACKED = new BasicType(BaseType.PACKED);
  public static Datatype OBJECT = new BasicType(BaseType.OBJECT);
  public static Datatype LB = new BasicType(TypeMap.marker(false));
  public static Datatype UB = new BasicType(TypeMap.marker(true));
  public static Datatype SHORT2 = new Contiguous(2, SHORT);
  public static Datatype INT2 = new Contiguous(2, INT);
  public static Datatype LONG2 = new Contiguous(2, LONG);
  public static Datatype FLOAT2 = new Contiguous(2, FLOAT);
  public static Datatype DOUBLE2 = new Contiguous(2, DOUBLE);

  public static Op MAX = new Op(PredefinedOp.MAX);
  public static Op MIN = new Op(PredefinedOp.MIN);
  public static Op SUM = new Op(PredefinedOp.SUM);
  public static Op PROD = new Op(PredefinedOp.PROD);
  public static Op LAND = new Op(PredefinedOp.LAND);
  public static Op BAND = new Op(PredefinedOp.BAND);
  public static Op LOR = new Op(PredefinedOp.LOR);
  public static Op BOR = new Op(PredefinedOp.BOR);
  public static Op LXOR = new Op(PredefinedOp.LXOR);
  public static Op BXOR = new Op(PredefinedOp.BXOR);
  public static Op MAXLOC = new Op(PredefinedOp.MAXLOC);
  public static Op MINLOC = new Op(PredefinedOp.MINLOC);

  public static Errhandler ERRORS_ARE_FATAL = new Errhandler();
  public static Errhandler ERRORS_RETURN = new Errhandler();
  public static Status EMPTY_STATUS = Status.empty();
  public static Request REQUEST_NULL = new Request(null);
  public static Group GROUP_EMPTY = new Group();
  public static Group GROUP_NULL = new Group();
  public static Comm COMM_NULL = new Comm();

  /** Null until {@link #Init}. */
  public static Intracomm COMM_WORLD;

  /** Null until {@link #Init}. */
  public static Comm COMM_SELF;

  /** The third of the arguments that a launcher puts before the program's own. */
  private static final Set<String> DEVICES = Set.of("native", "smpdev", "niodev", "mxdev");

  private static final long CLOCK_ORIGIN_NANOS =
      System.nanoTime() - System.currentTimeMillis() * 1_000_000;

  private static volatile @Nullable Session session;
  private static volatile @Nullable Thread mainThread;
  private static volatile String processorName = "";
  private static volatile Errhandler errhandler = ERRORS_RETURN;

  public MPI() {}

  /** Returns the arguments without the launcher's three, if they start with those. */
  public static synchronized String[] Init(String[] args) throws MPIException {
    Engine.start();
    Session started = Engine.get(Session::new);
    COMM_WORLD = new Intracomm(started, mpi.MPI.COMM_WORLD);
    COMM_SELF = new Intracomm(started, mpi.MPI.COMM_SELF);
    processorName = Engine.get(mpi.MPI::getProcessorName);
    mainThread = Thread.currentThread();
    session = started;
    boolean launched =
        args != null && args.length >= 3 && DEVICES.contains(String.valueOf(args[2]));
    return launched ? Arrays.copyOfRange(args, 3, args.length) : args;
  }

  /** The same as {@link #Init}, which always gives {@link #THREAD_MULTIPLE}. */
  public static String[] initThread(int required, int provided, String[] args) {
    return Init(args);
  }

  public static boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  /** Waits for all ranks. A second call does nothing. */
  public static synchronized void Finalize() throws MPIException {
    requireInitialized();
    Session ending = session;
    session = null;
    if (ending != null) {
      Engine.run(ending::end);
    }
  }

  public static boolean Initialized() throws MPIException {
    return mainThread != null;
  }

  /**
   * Whether {@link #Init} has been called and {@link #Finalize} has not. MPJ Express lacks this.
   */
  public static boolean isRunning() {
    return session != null;
  }

  public static String Get_processor_name() throws MPIException {
    requireInitialized();
    return processorName;
  }

  /** Seconds since 1970, on a clock that never goes back. */
  public static double Wtime() throws MPIException {
    return (System.nanoTime() - CLOCK_ORIGIN_NANOS) / 1e9;
  }

  public static double Wtick() throws MPIException {
    return Math.ulp(Wtime());
  }

  /** Buffered sends find their own memory, so the buffer goes unused. */
  public static void Buffer_attach(ByteBuffer buffer) throws MPIException {}

  /** No message lies in the program's buffer, so there is nothing to wait for. */
  public static void Buffer_detach() throws MPIException {}

  /**
   * Says whether the library's errors on {@link #COMM_WORLD} throw, the default, or end the job.
   */
  public static void Errorhandler_set(Errhandler handler) throws MPIException {
    boolean fatal = ERRORS_ARE_FATAL.equals(handler);
    Engine.run(
        () ->
            mpi.MPI.COMM_WORLD.setErrhandler(
                fatal ? mpi.MPI.ERRORS_ARE_FATAL : mpi.MPI.ERRORS_RETURN));
    errhandler = handler;
  }

  public static Errhandler Errorhandler_get() throws MPIException {
    return errhandler;
  }

  private static void requireInitialized() {
    if (!Initialized()) {
      throw new MPIException("MPI is not initialized: call MPI.Init first");
    }
  }
}
