package org.jmpirun.examples;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * {@link Heat} for a job that may be killed at any moment: it saves the plate every few steps, and
 * goes on from the last save. Usage: {@code jmpirun -n 4 --max-restarts 9 -cp app.jar
 * org.jmpirun.examples.CheckpointedHeat FILE [STEPS]}.
 *
 * <p>Rank 0 may start again on another host, so FILE belongs on shared storage.
 */
public final class CheckpointedHeat {
  private static final int SIZE = 128;
  private static final int DEFAULT_STEPS = 100_000;
  private static final int STEPS_PER_SAVE = 200;

  private CheckpointedHeat() {}

  public static void main(String[] args) throws MPIException, IOException {
    if (args.length == 0 || args.length > 2 || (args.length == 2 && !args[1].matches("\\d{1,9}"))) {
      System.err.println("usage: CheckpointedHeat FILE [STEPS], with a whole number of steps");
      System.exit(2);
    }
    Path file = Path.of(args[0]);
    int steps = args.length > 1 ? Integer.parseInt(args[1]) : DEFAULT_STEPS;
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    boolean first = world.getRank() == 0;

    double[] plate = new double[SIZE * SIZE];
    int[] step = {first ? load(file, plate) : 0};
    world.bcast(step, 1, MPI.INT, 0);
    world.bcast(plate, plate.length, MPI.DOUBLE, 0);
    Strip strip = new Strip(world, SIZE);
    strip.fillFrom(plate);
    if (first) {
      System.out.println("Starting at step " + step[0]);
    }
    while (step[0] < steps) {
      strip.exchangeHalos();
      strip.relax();
      if (++step[0] % STEPS_PER_SAVE == 0) {
        plate = strip.wholePlate();
        if (first) {
          save(file, step[0], plate);
        }
      }
    }
    double mean = strip.meanOfPlate();
    if (first) {
      System.out.println("Mean temperature after " + step[0] + " steps: " + mean);
    }
    MPI.Finalize();
  }

  /** Returns the step that was saved, or 0. */
  private static int load(Path file, double[] plate) throws IOException {
    if (!Files.exists(file)) {
      return 0;
    }
    if (Files.size(file) != Integer.BYTES + (long) plate.length * Double.BYTES) {
      System.err.println(file + " is no checkpoint of this program. Name another file.");
      System.exit(2);
    }
    ByteBuffer saved = ByteBuffer.wrap(Files.readAllBytes(file));
    int step = saved.getInt();
    saved.asDoubleBuffer().get(plate);
    return step;
  }

  /** The old checkpoint is replaced only by a whole new one, whenever the process or host dies. */
  private static void save(Path file, int step, double[] plate) throws IOException {
    ByteBuffer saved = ByteBuffer.allocate(Integer.BYTES + plate.length * Double.BYTES);
    saved.putInt(step).asDoubleBuffer().put(plate);
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    Files.write(partial, saved.array(), CREATE, TRUNCATE_EXISTING, SYNC);
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
