package org.jmpirun.launcher.agent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads HotSpot's thread dumps. */
final class ThreadDump {
  private static final String FRAME = "\tat ";
  private static final int MOST_FRAMES = 64;

  private record JavaThread(String header, List<String> frames) {
    int interest() {
      int inMpi = frames.stream().anyMatch(frame -> frame.startsWith("mpi.")) ? 4 : 0;
      int main = header.startsWith("\"main\"") ? 2 : 0;
      return inMpi + main + (header.contains(" daemon ") ? 0 : 1);
    }
  }

  private ThreadDump() {}

  /** The frames of a thread that is in an MPI call, else those of the main thread. */
  static List<String> mostTellingStack(String dump) {
    List<JavaThread> threads = new ArrayList<>();
    for (String line : dump.lines().toList()) {
      if (line.startsWith("\"")) {
        threads.add(new JavaThread(line, new ArrayList<>()));
      } else if (line.startsWith(FRAME) && !threads.isEmpty()) {
        threads.getLast().frames.add(line.substring(FRAME.length()));
      }
    }
    return threads.stream()
        .filter(thread -> !thread.frames.isEmpty() && thread.interest() > 0)
        .max(Comparator.comparingInt(JavaThread::interest))
        .map(thread -> thread.frames.stream().limit(MOST_FRAMES).toList())
        .orElse(List.of());
  }
}
