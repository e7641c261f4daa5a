package mpi;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

/** One call into the MPI library, as Flight Recorder shows it. */
// The MPJ jar's build would rewrite a name that starts as the package's does.
@Name("jmpirun.MpiCall")
@Label("MPI Call")
@Category("MPI")
@Description("A call into the MPI library, other than a query or a test")
@SuppressWarnings("unused") // Flight Recorder reads the fields.
final class CallEvent extends Event {
  /** Tells whether a recording wants these events, with no allocation. */
  private static final CallEvent PROBE = new CallEvent();

  @Label("Routine")
  private @Nullable String routine;

  /** The least value of a field is what Flight Recorder shows as N/A. */
  @Label("Peer")
  @Description("The destination, source, root or target, in the call's communicator")
  private int peer = Integer.MIN_VALUE;

  @Label("Tag")
  private int tag = Integer.MIN_VALUE;

  @Label("Bytes")
  @Description("The call's first count, times the size of its datatype")
  @DataAmount
  private long bytes = Long.MIN_VALUE;

  /** Where a routine has the recorded arguments, or -1. */
  private record Places(String name, int peer, int tag, int count) {
    /** Programs make these in loops, which would flood a recording. */
    static final Set<Routine> POLLS =
        EnumSet.of(
            Routine.Test,
            Routine.Testany,
            Routine.Testall,
            Routine.Testsome,
            Routine.Iprobe,
            Routine.Improbe,
            Routine.Request_get_status,
            Routine.Win_test);

    static final Places[] ALL = Stream.of(Routine.values()).map(Places::of).toArray(Places[]::new);

    static Places of(Routine routine) {
      return new Places(
          "MPI_" + routine,
          ArgumentNames.indexOf(routine, "dest", "source", "root", "targetRank"),
          ArgumentNames.indexOf(routine, "tag", "sendtag"),
          ArgumentNames.indexOf(routine, "count", "sendcount", "recvcount", "orgCount"));
    }
  }

  static boolean isWanted(Routine routine) {
    return PROBE.isEnabled() && !Places.POLLS.contains(routine);
  }

  /** Ends the event. The arguments of a call that failed may be invalid, and are not looked up. */
  @SuppressWarnings("EnumOrdinal")
  void finish(Routine called, long[] arguments, int code) throws MPIException {
    end();
    if (!shouldCommit()) {
      return;
    }
    Places places = Places.ALL[called.ordinal()];
    routine = places.name;
    if (places.peer >= 0) {
      peer = (int) arguments[places.peer];
    }
    if (places.tag >= 0) {
      tag = (int) arguments[places.tag];
    }
    if (places.count >= 0 && code == 0) {
      bytes = arguments[places.count] * Routine.Type_size_x.result(arguments[places.count + 1]);
    }
    commit();
  }
}
