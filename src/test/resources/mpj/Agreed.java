import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.*;

/** Prints what calls give on four ranks. MPJ Express gets these right, so it is the reference. */
public class Agreed {
  static Intracomm world;
  static int me;
  static int size;
  static int next;
  static int previous;
  static final StringBuilder LOG = new StringBuilder();

  record Item(String name, int weight) implements Serializable {}

  public static void main(String[] args) throws Exception {
    show("own arguments", (Object) MPI.Init(args));
    run(args);
    MPI.Finalize();
  }

  static void run(String[] args) throws Exception {
    world = MPI.COMM_WORLD;
    me = world.Rank();
    size = world.Size();
    next = (me + 1) % size;
    previous = (me + size - 1) % size;
    show("leading arguments", args[0], args[1], args.length);
    messages();
    requests();
    datatypes();
    packing();
    collectives();
    objectCollectives();
    reductions();
    groups();
    topologies();
    Files.writeString(Path.of(args[3], "rank" + me), LOG);
  }

  static void show(String what, Object... values) {
    LOG.append(what).append(": ").append(Arrays.deepToString(values)).append('\n');
  }

  static String text(Status status, Datatype type) {
    return status.source + "/" + status.tag + "/" + status.count + "/" + status.Get_count(type);
  }

  static int[] numbers(int count) {
    return IntStream.range(0, count).map(i -> 100 * me + i).toArray();
  }

  static Item[] items(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Item("r" + me, i)).toArray(Item[]::new);
  }

  static void ring(String what, Object sent, Object received, int count, Datatype type) {
    Request sending = world.Isend(sent, 1, count, type, next, 5);
    Status probed = world.Probe(previous, MPI.ANY_TAG);
    Status status = world.Recv(received, 2, count, type, previous, 5);
    sending.Wait();
    show(what, probed.count, probed.tag, text(status, type), received);
  }

  static void messages() {
    ring("byte", new byte[] {1, -2, (byte) me, 4}, new byte[6], 3, MPI.BYTE);
    ring("char", ("a\u20ac" + me + "z").toCharArray(), "......".toCharArray(), 3, MPI.CHAR);
    ring("short", new short[] {1, -2, (short) me}, new short[5], 2, MPI.SHORT);
    ring("boolean", new boolean[] {true, me == 1, true}, new boolean[5], 2, MPI.BOOLEAN);
    ring("int", numbers(4), new int[6], 3, MPI.INT);
    ring("long", new long[] {1, Long.MIN_VALUE + me}, new long[4], 1, MPI.LONG);
    ring("float", new float[] {1, me / 3f}, new float[4], 1, MPI.FLOAT);
    ring("double", new double[] {1, me / 3.0, -0.0}, new double[4], 2, MPI.DOUBLE);
    ring("object", items(4), new Item[6], 3, MPI.OBJECT);
    ring("rows", new int[][] {{0}, numbers(2), null, numbers(3)}, new int[5][], 3, MPI.OBJECT);

    int[] roomy = {-1, -1, -1, -1, -1};
    Status status =
        world.Sendrecv(numbers(2), 0, 2, MPI.INT, next, -7, roomy, 1, 4, MPI.INT, previous, -7);
    show("short receive, negative tag", text(status, MPI.INT), roomy);
    int[] replaced = numbers(3);
    world.Sendrecv_replace(replaced, 1, 2, MPI.INT, next, 1, previous, 1);
    show("replace", replaced);

    double[][] large = {new double[50_000], {me}};
    large[0][49_999] = me;
    double[][] got = new double[2][];
    Request receiving = world.Irecv(got, 0, 2, MPI.OBJECT, MPI.ANY_SOURCE, 2);
    world.Send(large, 0, 2, MPI.OBJECT, next, 2);
    show(
        "large objects", text(receiving.Wait(), MPI.OBJECT), got[0].length, got[0][49_999], got[1]);

    Request first = world.Isend(new int[] {1}, 0, 1, MPI.INT, next, 11);
    Request second = world.Isend(new int[] {2, 2}, 0, 2, MPI.INT, next, 12);
    int probed = world.Probe(previous, 12).Get_count(MPI.INT);
    int[] two = new int[2];
    show(
        "order after a probe",
        probed,
        world.Recv(two, 0, 2, MPI.INT, previous, MPI.ANY_TAG).tag,
        world.Recv(two, 0, 2, MPI.INT, previous, MPI.ANY_TAG).tag,
        world.Iprobe(previous, 12));
    Request.Waitall(new Request[] {first, second});
  }

  static void requests() {
    int[] got = new int[2];
    Request[] both = {
      world.Irecv(got, 0, 1, MPI.INT, previous, 20), world.Irecv(got, 1, 1, MPI.INT, previous, 21)
    };
    show(
        "nothing yet",
        both[0].Test(),
        Request.Testany(both),
        Request.Testall(both),
        Request.Testsome(both).length);
    world.Barrier();
    world.Ssend(numbers(2), 1, 1, MPI.INT, next, 21);
    Status[] some = Request.Waitsome(both);
    show(
        "some",
        some.length,
        some[0].index,
        text(some[0], MPI.INT),
        both[0].Is_null(),
        both[1].Is_null());
    world.Barrier();
    world.Rsend(numbers(2), 0, 1, MPI.INT, next, 20);
    Status[] all = Request.Waitall(both);
    show("all", text(all[0], MPI.INT), all[1].source == MPI.ANY_SOURCE, got);

    Request[] one = {world.Irecv(got, 0, 2, MPI.INT, previous, 22)};
    MPI.Buffer_attach(ByteBuffer.allocate(1000));
    world.Bsend(numbers(3), 1, 2, MPI.INT, next, 22);
    show("buffered", one[0].Wait().tag, got);
    MPI.Buffer_detach();

    int[] sent = new int[1];
    Prequest[] persistent = {
      world.Recv_init(got, 0, 1, MPI.INT, previous, 23),
      world.Send_init(sent, 0, 1, MPI.INT, next, 23)
    };
    for (int round = 0; round < 2; round++) {
      sent[0] = 10 * me + round;
      Prequest.Startall(persistent);
      persistent[0].Wait();
      persistent[1].Wait();
      show("persistent", got[0]);
    }
  }

  static void datatypes() {
    Datatype[] types = {
      Datatype.Contiguous(3, MPI.INT),
      Datatype.Vector(3, 2, 4, MPI.INT),
      Datatype.Hvector(2, 1, 5, MPI.INT),
      Datatype.Indexed(new int[] {2, 1}, new int[] {0, 4}, MPI.INT),
      Datatype.Hindexed(new int[] {1, 2}, new int[] {0, 3}, MPI.INT),
      Datatype.Struct(new int[] {1, 2}, new int[] {0, 2}, new Datatype[] {MPI.INT, MPI.INT})
    };
    for (Datatype type : types) {
      type.Commit();
      int[] got = new int[14];
      world.Sendrecv(numbers(14), 1, 1, type, next, 30, got, 2, 1, type, previous, 30);
      show("datatype", type.Size(), type.Extent(), type.Lb(), type.Ub(), got);
    }
  }

  static void packing() throws Exception {
    int bytes = world.Pack_size(3, MPI.INT) + world.Pack_size(1, MPI.DOUBLE) + MPI.SEND_OVERHEAD;
    mpjbuf.Buffer out =
        new mpjbuf.Buffer(mpjbuf.BufferFactory.create(bytes + 64), MPI.SEND_OVERHEAD, bytes + 64);
    mpjbuf.Buffer in =
        new mpjbuf.Buffer(mpjbuf.BufferFactory.create(bytes + 64), MPI.SEND_OVERHEAD, bytes + 64);
    int end = world.Pack(numbers(4), 1, 3, MPI.INT, out, 0);
    end = world.Pack(new double[] {me + 0.5}, 0, 1, MPI.DOUBLE, out, end);
    Request sending = world.Isend(out, 0, end, MPI.PACKED, next, 40);
    world.Recv(in, 0, end, MPI.PACKED, previous, 40);
    sending.Wait();
    int[] ints = new int[3];
    double[] doubles = new double[1];
    world.Unpack(in, world.Unpack(in, 0, ints, 0, 3, MPI.INT), doubles, 0, 1, MPI.DOUBLE);
    show("packed", ints, doubles);
  }

  static void collectives() {
    int[] counts = {1, 2, 3, 1};
    int[] places = {0, 2, 5, 9};
    int[] got = numbers(4);
    world.Bcast(got, 1, 2, MPI.INT, 2);
    show("bcast", got);
    got = new int[8];
    world.Gather(numbers(2), 0, 2, MPI.INT, got, 0, 2, MPI.INT, 1);
    show("gather", me == 1 ? got : null);
    got = new int[11];
    world.Gatherv(numbers(4), 1, counts[me], MPI.INT, got, 1, counts, places, MPI.INT, 0);
    show("gatherv", me == 0 ? got : null);
    got = new int[2];
    world.Scatter(numbers(8), 0, 2, MPI.INT, got, 0, 2, MPI.INT, 3);
    show("scatter", got);
    got = new int[4];
    world.Scatterv(numbers(11), 0, counts, places, MPI.INT, got, 0, counts[me], MPI.INT, 0);
    show("scatterv", got);
    got = new int[8];
    world.Allgather(numbers(2), 0, 2, MPI.INT, got, 0, 2, MPI.INT);
    show("allgather", got);
    got = new int[7];
    world.Allgatherv(
        numbers(3), 0, counts[me], MPI.INT, got, 0, counts, new int[] {0, 1, 3, 6}, MPI.INT);
    show("allgatherv", got);
    got = new int[8];
    world.Alltoall(numbers(8), 0, 2, MPI.INT, got, 0, 2, MPI.INT);
    show("alltoall", got);
    got = new int[12];
    int[] mine = {counts[me], counts[me], counts[me], counts[me]};
    world.Alltoallv(
        numbers(10), 0, counts, places, MPI.INT, got, 0, mine, new int[] {0, 3, 6, 9}, MPI.INT);
    show("alltoallv", got);
  }

  static void objectCollectives() {
    Item[] got = items(3);
    world.Bcast(got, 1, 2, MPI.OBJECT, 1);
    show("bcast objects", (Object) got);
    got = new Item[8];
    world.Gather(items(2), 0, 2, MPI.OBJECT, got, 0, 2, MPI.OBJECT, 0);
    show("gather objects", (Object) (me == 0 ? got : null));
    got = new Item[8];
    int[] counts = {1, 2, 3, 1};
    world.Gatherv(
        items(3), 0, counts[me], MPI.OBJECT, got, 0, counts, new int[] {0, 1, 4, 7}, MPI.OBJECT, 0);
    show("gatherv objects", (Object) (me == 0 ? got : null));
    got = new Item[2];
    world.Scatter(items(8), 0, 2, MPI.OBJECT, got, 0, 2, MPI.OBJECT, 0);
    show("scatter objects", (Object) got);
    got = new Item[4];
    world.Allgather(items(1), 0, 1, MPI.OBJECT, got, 0, 1, MPI.OBJECT);
    show("allgather objects", (Object) got);
    got = new Item[4];
    world.Alltoall(items(4), 0, 1, MPI.OBJECT, got, 0, 1, MPI.OBJECT);
    show("alltoall objects", (Object) got);
  }

  static void reductions() {
    for (Op op : new Op[] {MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND}) {
      int[] ints = new int[2];
      world.Allreduce(new int[] {me + 5, 7 - 4 * me}, 0, ints, 0, 2, MPI.INT, op);
      byte[] bytes = new byte[2];
      world.Allreduce(
          new byte[] {(byte) (me + 100), (byte) (7 - 4 * me)}, 0, bytes, 0, 2, MPI.BYTE, op);
      show("allreduce " + op.opCode, ints, bytes);
    }
    for (Op op : new Op[] {MPI.LAND, MPI.LOR, MPI.LXOR}) {
      boolean[] flags = new boolean[3];
      world.Allreduce(new boolean[] {true, false, me == 2}, 0, flags, 0, 3, MPI.BOOLEAN, op);
      show("allreduce " + op.opCode, flags);
    }
    double[] sum = new double[1];
    world.Reduce(new double[] {me + 0.25}, 0, sum, 0, 1, MPI.DOUBLE, MPI.SUM, 2);
    show("reduce", me == 2 ? sum : null);
    int[] scanned = new int[2];
    world.Scan(numbers(2), 0, scanned, 0, 2, MPI.INT, MPI.SUM);
    show("scan", scanned);
    int[] highest = new int[2];
    world.Reduce(new int[] {me == 2 ? 9 : me, me}, 0, highest, 0, 1, MPI.INT2, MPI.MAXLOC, 0);
    double[] lowest = new double[2];
    world.Reduce(
        new double[] {me == 1 ? -0.5 : me, me}, 0, lowest, 0, 1, MPI.DOUBLE2, MPI.MINLOC, 0);
    show("locations", me == 0 ? highest : null, me == 0 ? lowest : null);

    Op heaviest =
        new Op(
            new User_function() {
              @Override
              public void Call(
                  Object in, int from, Object inOut, int to, int count, Datatype type) {
                Item left = (Item) ((Object[]) in)[from];
                Item right = (Item) ((Object[]) inOut)[to];
                ((Object[]) inOut)[to] = left.weight > right.weight ? left : right;
              }
            },
            true);
    Item[] best = new Item[1];
    world.Reduce(
        new Item[] {new Item("r" + me, me * 3 % 4)}, 0, best, 0, 1, MPI.OBJECT, heaviest, 0);
    show("user function on objects", me == 0 ? best[0] : null);
  }

  static int[] members(Group group) {
    return Group.Translate_ranks(group, IntStream.range(0, group.Size()).toArray(), world.Group());
  }

  static void groups() {
    Group all = world.Group();
    Group some = all.Incl(new int[] {3, 1});
    Group others = all.Excl(new int[] {3});
    show(
        "groups",
        some.Rank(),
        members(some),
        members(others),
        members(Group.Union(some, others)),
        members(Group.Intersection(others, some)),
        members(Group.Difference(others, some)));
    show(
        "ranges",
        members(all.Range_incl(new int[][] {{0, 3, 2}})),
        members(all.Range_excl(new int[][] {{1, 2, 1}})));
    show(
        "compare",
        Group.Compare(all, all),
        Group.Compare(all, Group.Union(some, others)),
        Group.Compare(all, some));
    Intracomm half = world.Split(me % 2, -me);
    int[] sum = new int[1];
    half.Allreduce(new int[] {me}, 0, sum, 0, 1, MPI.INT, MPI.SUM);
    show("split", half.Rank(), half.Size(), sum, half.Test_inter(), half.Topo_test());
    Intracomm copy = (Intracomm) world.clone();
    show(
        "communicators",
        Comm.Compare(world, copy),
        Comm.Compare(world, half),
        MPI.COMM_SELF.Size());
    half.Free();
  }

  static void topologies() {
    int[] dims = new int[2];
    Cartcomm.Dims_create(4, dims);
    Cartcomm grid = world.Create_cart(dims, new boolean[] {true, false}, true);
    CartParms shape = grid.Get();
    ShiftParms around = grid.Shift(0, 1);
    ShiftParms along = grid.Shift(1, 1);
    show(
        "grid",
        grid.Topo_test(),
        shape.dims,
        shape.periods,
        shape.coords,
        grid.Coords(2),
        grid.Rank(new int[] {1, 0}));
    show("shift", around.rank_source, around.rank_dest, along.rank_source, along.rank_dest);
    Cartcomm row = grid.Sub(new boolean[] {false, true});
    show("row", row.Rank(), row.Size());
    Graphcomm graph =
        world.Create_graph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2}, false);
    show("graph", graph.Topo_test(), graph.Get().index, graph.Get().edges, graph.Neighbours(me));
  }
}
