package org.jmpirun.launcher.stacks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jmpirun.launcher.stacks.ThreadStack.Frame;

/** Reads HotSpot's thread dumps. */
final class ThreadDump {
  private static final String FRAME = "\tat ";
  private static final String BLOCKED = "   java.lang.Thread.State: BLOCKED";
  private static final int MOST_THREADS = 8;
  private static final List<String> LIBRARY_PACKAGES =
      List.of(
          "java.", "javax.", "jdk.", "sun.", "mpi.", "org.jmpirun.gpu.", "org.jmpirun.mpj.engine.");

  private static final class JavaThread {
    final String name;
    final boolean daemon;
    final List<String> frames = new ArrayList<>();
    boolean blocked;

    JavaThread(String header) {
      int end = Math.max(1, header.lastIndexOf('"'));
      name = header.substring(1, end);
      daemon = header.indexOf(" daemon ", end) >= 0;
    }

    boolean isMain() {
      return name.equals("main");
    }

    boolean isInMpi() {
      return frames.stream().anyMatch(frame -> frame.startsWith("mpi."));
    }
  }

  private ThreadDump() {}

  /**
   * The main thread, then those that are in an MPI call or wait for a monitor. Once {@code main}
   * has returned, the threads that keep the JVM alive stand in for it.
   */
  static List<ThreadStack> tellingThreads(String dump) {
    List<JavaThread> threads = parse(dump);
    threads.removeIf(thread -> thread.frames.isEmpty());
    boolean hasMain = threads.stream().anyMatch(JavaThread::isMain);
    return threads.stream()
        .filter(t -> t.isMain() || t.isInMpi() || t.blocked || !(hasMain || t.daemon))
        .sorted(
            Comparator.<JavaThread, Boolean>comparing(thread -> !thread.isMain())
                .thenComparing(thread -> !thread.isInMpi())
                .thenComparing(thread -> thread.name))
        .limit(MOST_THREADS)
        .map(thread -> new ThreadStack(thread.name, fromLibraryCall(thread.frames)))
        .toList();
  }

  private static List<JavaThread> parse(String dump) {
    List<JavaThread> threads = new ArrayList<>();
    for (String line : dump.lines().toList()) {
      if (line.startsWith("Found one Java-level deadlock")) {
        // The threads of the deadlock are listed a second time from here on.
        break;
      } else if (line.startsWith("\"")) {
        threads.add(new JavaThread(line));
      } else if (line.startsWith(FRAME) && !threads.isEmpty()) {
        threads.getLast().frames.add(line.substring(FRAME.length()));
      } else if (line.startsWith(BLOCKED) && !threads.isEmpty()) {
        threads.getLast().blocked = true;
      }
    }
    return threads;
  }

  /** Drops the insides of the MPI or JDK method that the program called. */
  private static List<Frame> fromLibraryCall(List<String> frames) {
    int own = 0;
    while (own < frames.size() && isLibrary(frames.get(own))) {
      own++;
    }
    int first = own == frames.size() ? 0 : Math.max(0, own - 1);
    return frames.stream().skip(first).map(frame -> new Frame(method(frame), frame)).toList();
  }

  private static boolean isLibrary(String frame) {
    return LIBRARY_PACKAGES.stream().anyMatch(frame::startsWith);
  }

  /** From {@code mpi.Comm.recv(Comm.java:12)}, {@code Comm.recv}. */
  private static String method(String frame) {
    String name = frame.contains("(") ? frame.substring(0, frame.indexOf('(')) : frame;
    return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
  }
}
