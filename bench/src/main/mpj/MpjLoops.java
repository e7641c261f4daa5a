import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;

/** Times calls of MPJ Express's API on two ranks. Its argument is the seconds for each case. */
public final class MpjLoops {
  private static final int BATCHES = 20;

  private MpjLoops() {}

  public static void main(String[] args) {
    double seconds = Double.parseDouble(MPI.Init(args)[0]);
    for (int count : new int[] {1, 8 << 10, 128 << 10}) {
      String size = count == 1 ? "8 B" : count / 128 + " KiB";
      double[] sent = new double[count];
      double[] received = new double[count];
      time(size + " ping-pong", 2, seconds, () -> pingPong(sent, count, MPI.DOUBLE));
      time(
          size + " allreduce",
          1,
          seconds,
          () -> MPI.COMM_WORLD.Allreduce(sent, 0, received, 0, count, MPI.DOUBLE, MPI.SUM));
    }
    Object[] object = {new ArrayList<>(List.of("task", 42))};
    time("small object ping-pong", 2, seconds, () -> pingPong(object, 1, MPI.OBJECT));
    MPI.Finalize();
  }

  private static void pingPong(Object array, int count, mpi.Datatype type) {
    Intracomm world = MPI.COMM_WORLD;
    if (world.Rank() == 0) {
      world.Send(array, 0, count, type, 1, 0);
      world.Recv(array, 0, count, type, 1, 0);
    } else {
      world.Recv(array, 0, count, type, 0, 0);
      world.Send(array, 0, count, type, 0, 0);
    }
  }

  /** The first half of the batches warms up, and finds how many repeats fill one. */
  private static void time(String name, int ways, double seconds, Runnable step) {
    int[] repeats = {1};
    double[] each = new double[BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      long start = System.nanoTime();
      for (int i = 0; i < repeats[0]; i++) {
        step.run();
      }
      each[batch] = (System.nanoTime() - start) / 1e9 / repeats[0];
      repeats[0] = (int) Math.ceil(seconds / BATCHES / each[batch]);
      MPI.COMM_WORLD.Bcast(repeats, 0, 1, MPI.INT, 0);
    }
    Arrays.sort(each, BATCHES / 2, BATCHES);
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.println(name + "\t" + each[BATCHES * 3 / 4] * 1e6 / ways);
    }
  }
}
