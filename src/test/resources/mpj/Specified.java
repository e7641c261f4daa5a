import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mpi.*;

/**
 * Runs {@link Agreed}, and then checks on four ranks what MPJ Express gets wrong, against the
 * mpiJava 1.2 specification, and what its programs get away with. It never calls Finalize.
 */
public class Specified {
  static Intracomm world;
  static int me;
  static int next;
  static int previous;

  public static void main(String[] args) throws Exception {
    Agreed.show("own arguments", (Object) MPI.Init(args));
    Agreed.run(args);
    world = MPI.COMM_WORLD;
    me = world.Rank();
    next = (me + 1) % 4;
    previous = (me + 3) % 4;
    offsets();
    userFunctions();
    datatypes();
    communicators();
    requests();
    packing();
    mistakes();
    habits();
    System.out.println("checked " + me);
  }

  static void expect(Object expected, Object actual) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError(
          "rank " + me + ": " + Arrays.deepToString(new Object[] {expected, actual}));
    }
  }

  static void refused(String words, Runnable call) {
    try {
      call.run();
    } catch (MPIException e) {
      expect(words, e.getMessage().contains(words) ? words : e.getMessage());
      return;
    }
    throw new AssertionError("no exception with: " + words);
  }

  static int[] ints(int... values) {
    return values;
  }

  static void offsets() {
    int[] got = ints(-1, -1, -1);
    world.Reduce(ints(9, me), 1, me == 1 ? got : null, 1, 1, MPI.INT, MPI.SUM, 1);
    expect(ints(-1, me == 1 ? 6 : -1, -1), got);
    world.Scan(ints(9, me + 1), 1, got, 2, 1, MPI.INT, MPI.PROD);
    expect(ints(1, 2, 6, 24)[me], got[2]);
    got = ints(me, -1);
    world.Allreduce(got, 0, got, 0, 1, MPI.INT, MPI.MAX);
    expect(ints(3, -1), got);
    got = new int[3];
    world.Reduce_scatter(ints(9, me, 1, 2, 3), 1, got, 1, ints(1, 0, 2, 1), MPI.INT, MPI.SUM);
    expect(new int[][] {{0, 6, 0}, {0, 0, 0}, {0, 4, 8}, {0, 12, 0}}[me], got);
    got = new int[5];
    world.Gather(ints(9, me), 1, 1, MPI.INT, me == 2 ? got : null, 1, 1, MPI.INT, 2);
    expect(me == 2 ? ints(0, 0, 1, 2, 3) : new int[5], got);
    got = new int[2];
    world.Scatter(me == 2 ? ints(9, 5, 6, 7, 8) : null, 1, 1, MPI.INT, got, 1, 1, MPI.INT, 2);
    expect(ints(0, 5 + me), got);
    // One array on both sides, as in much coursework.
    int[] both = ints(5, 6, 7, 8);
    world.Scatter(both, 0, 1, MPI.INT, both, 0, 1, MPI.INT, 1);
    world.Allgather(both, 0, 1, MPI.INT, both, 0, 1, MPI.INT);
    expect(ints(5, 6, 7, 8), both);
    String[] names = new String[6];
    world.Allgatherv(
        new String[] {"x", "r" + me},
        1,
        me % 2,
        MPI.OBJECT,
        names,
        1,
        ints(0, 1, 0, 1),
        ints(0, 3, 0, 1),
        MPI.OBJECT);
    expect(new String[] {null, null, "r3", null, "r1", null}, names);
    world.Allreduce(ints(me + 5), 0, got, 0, 1, MPI.INT, MPI.BOR);
    world.Allreduce(ints(me + 5), 0, got, 1, 1, MPI.INT, MPI.BXOR);
    expect(ints(5 | 6 | 7 | 8, 5 ^ 6 ^ 7 ^ 8), got);
    long[] pair = new long[2];
    world.Allreduce(
        new long[] {Long.MAX_VALUE - (me + 1) % 2, me}, 0, pair, 0, 1, MPI.LONG2, MPI.MAXLOC);
    expect(new long[] {Long.MAX_VALUE, 1}, pair);
  }

  static void userFunctions() {
    Op join =
        new Op(
            new User_function() {
              @Override
              public void Call(
                  Object in, int from, Object inOut, int to, int count, Datatype type) {
                for (int i = 0; i < count; i++) {
                  int at = i * type.Extent();
                  if (in instanceof String[] words) {
                    ((String[]) inOut)[to + at] = words[from + at] + ((String[]) inOut)[to + at];
                  } else {
                    // An item is a number, and at its end the power of ten above that.
                    int[] left = (int[]) in;
                    int[] right = (int[]) inOut;
                    int last = at + type.Extent() - 1;
                    right[to + at] += left[from + at] * right[to + last];
                    right[to + last] *= left[from + last];
                  }
                }
              }
            },
            false);
    int[] digits = new int[2];
    world.Allreduce(ints(me + 1, 10), 0, digits, 0, 1, MPI.INT2, join);
    expect(ints(1234, 10_000), digits);
    digits = ints(7, 7, 7, 7);
    world.Scan(ints(me + 1, 0, 10), 0, digits, 1, 1, Datatype.Vector(2, 1, 2, MPI.INT), join);
    expect(ints(7, ints(1, 12, 123, 1234)[me], 7, ints(10, 100, 1000, 10_000)[me]), digits);
    String[] text = new String[1];
    String[] own = {"a" + me, "b" + me, "c" + me, "d" + me};
    world.Scan(own, 0, text, 0, 1, MPI.OBJECT, join);
    expect("a0a1a2a3".substring(0, 2 * me + 2), text[0]);
    world.Reduce_scatter(own, 0, text, 0, ints(1, 1, 1, 1), MPI.OBJECT, join);
    expect("x0x1x2x3".replace('x', (char) ('a' + me)), text[0]);
    expect("a" + me, own[0]);
  }

  static void datatypes() {
    Datatype column =
        Datatype.Struct(
            ints(1, 1), ints(0, 1), new Datatype[] {Datatype.Vector(2, 1, 4, MPI.INT), MPI.UB});
    expect(ints(2, 1, 0, 1), ints(column.Size(), column.Extent(), column.Lb(), column.Ub()));
    int[] matrix = new int[8];
    world.Allgather(ints(me, 10 + me), 0, 2, MPI.INT, matrix, 0, 1, column);
    expect(ints(0, 1, 2, 3, 10, 11, 12, 13), matrix);
    int[] got = new int[4];
    world.Sendrecv(
        ints(1, 2, 3, 4, 5),
        0,
        1,
        Datatype.Vector(2, 2, 3, MPI.INT),
        me,
        0,
        got,
        0,
        4,
        MPI.INT,
        me,
        0);
    expect(ints(1, 2, 4, 5), got);
    got = new int[4];
    Status status =
        world.Sendrecv(
            ints(1, 2, 3),
            2,
            1,
            Datatype.Vector(3, 1, -1, MPI.INT),
            me,
            0,
            got,
            0,
            2,
            MPI.INT2,
            me,
            0);
    expect(ints(3, 2, 1, 0), got);
    expect(
        ints(MPI.UNDEFINED, 3, 12),
        ints(
            status.Get_count(MPI.INT2), status.Get_elements(MPI.INT2), status.Get_count(MPI.BYTE)));
  }

  static void communicators() {
    expect(me == 0, world.Split(me == 0 ? MPI.UNDEFINED : 7, 0) == null);
    Intracomm pair = world.Create(world.Group().Incl(ints(3, 1)));
    expect(ints(-9, 1, -9, 0)[me], pair == null ? -9 : pair.Rank());
    Cartcomm line = world.Create_cart(ints(3), new boolean[1], false);
    expect(me == 3, line == null);
    if (line != null) {
      ShiftParms shift = line.Shift(0, 1);
      int[] got = ints(-5);
      Status status =
          line.Sendrecv(
              ints(me),
              0,
              1,
              MPI.INT,
              shift.rank_dest,
              0,
              got,
              0,
              1,
              MPI.INT,
              shift.rank_source,
              0);
      expect(
          me == 0 ? ints(MPI.PROC_NULL, 0, -5) : ints(me - 1, 1, me - 1),
          ints(status.source, status.Get_count(MPI.INT), got[0]));
    }
    Intercomm across = world.Create_intercomm(world.Split(me / 2, me), 0, me < 2 ? 2 : 0, 3);
    expect(List.of(true, 2), List.of(across.Test_inter(), across.Remote_size()));
    String[] far = new String[1];
    across.Sendrecv(
        new String[] {("" + me).repeat(20_000)},
        0,
        1,
        MPI.OBJECT,
        me % 2,
        0,
        far,
        0,
        1,
        MPI.OBJECT,
        me % 2,
        0);
    expect(("" + (me ^ 2)).repeat(20_000), far[0]);
    expect(me ^ 2, across.Merge(me < 2).Rank());
    int highest = (Integer) world.Attr_get(MPI.TAG_UB);
    expect(
        highest,
        world.Sendrecv(null, 0, 0, MPI.INT, me, highest, null, 0, 0, MPI.INT, me, MPI.ANY_TAG).tag);
  }

  static void requests() {
    int[] got = ints(-1, -1);
    Request unwanted = world.Irecv(got, 0, 1, MPI.INT, previous, 50);
    unwanted.Cancel();
    expect(true, unwanted.Wait().Test_cancelled());
    Request synchronous = world.Issend(ints(me), 0, 1, MPI.INT, next, 51);
    world.Barrier();
    expect(null, world.Iprobe(MPI.ANY_SOURCE, 52));
    expect(null, synchronous.Test());
    world.Barrier();
    Request[] some = {null, MPI.REQUEST_NULL, world.Irecv(got, 1, 1, MPI.INT, previous, 51)};
    expect(2, Request.Waitany(some).index);
    expect(MPI.UNDEFINED, Request.Waitany(some).index);
    expect(null, Request.Waitsome(some));
    expect(ints(-1, previous), got);
    synchronous.Wait();
  }

  static void packing() {
    mpjbuf.Buffer buffer = new mpjbuf.Buffer(16);
    if (me == 1) {
      int end = world.Pack(new String[] {"x".repeat(30_000)}, 0, 1, MPI.OBJECT, buffer, 0);
      world.Pack(ints(4, 5), 0, 2, MPI.INT, buffer, end);
    }
    world.Bcast(buffer, 0, 16, MPI.PACKED, 1);
    world.Sendrecv_replace(buffer, 0, 16, MPI.PACKED, next, 0, previous, 0);
    String[] text = new String[1];
    int[] got = new int[2];
    world.Unpack(buffer, world.Unpack(buffer, 0, text, 0, 1, MPI.OBJECT), got, 0, 2, MPI.INT);
    expect(ints(30_000, 4, 5), ints(text[0].length(), got[0], got[1]));

    mpjbuf.Buffer own = new mpjbuf.Buffer(4);
    mpjbuf.Buffer all = new mpjbuf.Buffer(16);
    int bytes = world.Pack(ints(me + 1), 0, 1, MPI.INT, own, 0);
    world.Allgatherv(
        own, 0, bytes, MPI.PACKED, all, 0, ints(4, 4, 4, 4), ints(0, 4, 8, 12), MPI.PACKED);
    got = new int[4];
    world.Unpack(all, 0, got, 0, 4, MPI.INT);
    expect(ints(1, 2, 3, 4), got);
  }

  static void mistakes() {
    refused("the array has 2", () -> world.Send(new int[2], 1, 2, MPI.INT, me, 0));
    refused("as MPI.OBJECT", () -> world.Send(new int[2][2], 0, 2, MPI.INT, me, 0));
    refused("the ranks are 0 to 3", () -> world.Send(new int[1], 0, 1, MPI.INT, 4, 0));
    refused("not Serializable", () -> world.Send(new Object[] {world}, 0, 1, MPI.OBJECT, me, 0));
    refused("not Serializable", () -> world.Bcast(new Object[] {world}, 0, 1, MPI.OBJECT, 0));
    refused(
        "MPI.BAND cannot",
        () -> world.Allreduce(new float[1], 0, new float[1], 0, 1, MPI.FLOAT, MPI.BAND));
    refused(
        "too long",
        () -> world.Sendrecv(new int[3], 0, 3, MPI.INT, me, 0, new int[3], 0, 2, MPI.INT, me, 0));
    refused(
        "received as MPI.FLOAT",
        () ->
            world.Sendrecv(new int[1], 0, 1, MPI.INT, me, 0, new float[1], 0, 1, MPI.FLOAT, me, 0));
    refused("is null", () -> MPI.COMM_NULL.Send(new int[1], 0, 1, MPI.INT, 0, 0));
  }

  static void habits() throws InterruptedException {
    // All send before any receives.
    byte[] eager = new byte[128 << 10];
    eager[eager.length - 1] = (byte) me;
    world.Send(eager, 0, eager.length, MPI.BYTE, next, 60);
    eager[eager.length - 1] = -1;
    world.Recv(eager, 0, eager.length, MPI.BYTE, previous, 60);
    expect((byte) previous, eager[eager.length - 1]);

    // Nobody waits for this send, and another thread receives it.
    long[] large = new long[300_000];
    Thread receiver = new Thread(() -> world.Recv(large, 0, large.length, MPI.LONG, previous, 61));
    receiver.start();
    long[] sent = new long[large.length];
    Arrays.fill(sent, me);
    world.Isend(sent, 0, sent.length, MPI.LONG, next, 61);
    receiver.join();
    expect(300_000L * previous, Arrays.stream(large).sum());

    // These are still open when the program ends.
    world.Send(eager, 0, eager.length, MPI.BYTE, next, 62);
    world.Isend(new Object[] {sent}, 0, 1, MPI.OBJECT, next, 62);
    world.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, 63);
  }
}
