import java.util.List;
import mpi.MPI;

/** Its main class alone doesn't tell the API. With "throw", rank 0 fails while rank 1 waits. */
public class Greeting {
  public static void main(String[] args) {
    String[] own = MPI.Init(args);
    try {
      Helper.greet(args, own);
    } finally {
      MPI.Finalize();
    }
  }

  static class Helper {
    static void greet(String[] args, String[] own) {
      int rank = MPI.COMM_WORLD.Rank();
      if (List.of(own).contains("throw")) {
        MPI.COMM_WORLD.Recv(new int[rank], 0, 1, MPI.INT, 0, 0);
      }
      System.out.println(
          rank + " " + List.of(args) + " " + List.of(own) + " " + System.getProperty("word"));
    }
  }
}
