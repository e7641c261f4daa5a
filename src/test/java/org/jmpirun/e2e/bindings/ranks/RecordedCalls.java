package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import mpi.MPI;
import mpi.Request;

/** Flight Recorder's events, in a recording that starts while the program runs. */
public final class RecordedCalls {
  private static final int NONE = Integer.MIN_VALUE;

  private RecordedCalls() {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    int peer = 1 - WORLD.getRank();
    WORLD.barrier();
    holds(!FlightRecorder.isInitialized());
    Path file = Files.createTempFile(Path.of(""), "calls", ".jfr");
    try (Recording recording = new Recording()) {
      recording.start();
      Request receive = WORLD.iRecv(new int[5], 5, MPI.INT, peer, 7);
      WORLD.send(new int[3], 3, MPI.INT, peer, 7);
      WORLD.iProbe(0, 8);
      receive.waitFor();
      WORLD.reduce(1.5, MPI.SUM, 1);
      recording.stop();
      WORLD.barrier();
      recording.dump(file);
    }
    List<RecordedEvent> events =
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getEventType().getName().equals("jmpirun.MpiCall"))
            .sorted(Comparator.comparing(RecordedEvent::getStartTime))
            .toList();
    equal(
        events.stream().map(RecordedCalls::fields).toList(),
        List.of(
            List.of("MPI_Irecv", peer, 7, 20L),
            List.of("MPI_Send", peer, 7, 12L),
            List.of("MPI_Wait", NONE, NONE, Long.MIN_VALUE),
            List.of("MPI_Reduce", 1, NONE, 8L)));
    holds(events.getLast().getDuration().isPositive());
    holds(events.getLast().getStackTrace().toString().contains("RecordedCalls"));
    MPI.Finalize();
    System.out.println("passed");
  }

  private static List<Object> fields(RecordedEvent event) {
    return List.of(
        event.getString("routine"),
        event.getInt("peer"),
        event.getInt("tag"),
        event.getLong("bytes"));
  }
}
