package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Gives the job's stdin to this host's ranks that read it, one piece at a time. */
final class InputPipes implements AutoCloseable {
  /** The kernel rounds this up to one page. Such a pipe has room only while it is empty. */
  private static final int SMALLEST_PIPE = 1;

  private static final int USUAL_PIPE = 64 << 10;

  private final Consumer<AgentEvent> events;
  private final Set<Descriptor> open = new HashSet<>();
  private final Map<Descriptor, ByteBuffer> unwritten = new LinkedHashMap<>();

  /** By an end of each rank's pipe, how much has been written into it. */
  private final Map<Descriptor, Long> written = new HashMap<>();

  private ByteBuffer piece = ByteBuffer.allocate(0);
  private boolean awaitsRead;

  InputPipes(Consumer<AgentEvent> events) {
    this.events = events;
  }

  synchronized void add(Descriptor pipe) {
    open.add(pipe.nonBlocking());
    written.put(pipe, 0L);
  }

  /** An empty piece is the end of the input. */
  synchronized void offer(byte[] bytes, boolean awaitRead) {
    if (bytes.length == 0) {
      open.forEach(this::endInput);
      open.clear();
      return;
    }
    // Among several ranks, one that never reads would hold up the others.
    if (awaitsRead != (awaitRead && open.size() == 1)) {
      awaitsRead = !awaitsRead;
      open.forEach(pipe -> pipe.resize(awaitsRead ? SMALLEST_PIPE : USUAL_PIPE));
    }
    if (piece.capacity() < bytes.length) {
      piece = ByteBuffer.allocateDirect(bytes.length);
    }
    piece.clear().put(bytes).flip();
    open.forEach(pipe -> unwritten.put(pipe, piece.duplicate()));
    reportIfTaken();
  }

  synchronized List<Descriptor> waiting() {
    return List.copyOf(unwritten.keySet());
  }

  synchronized void writeTo(Descriptor pipe) {
    ByteBuffer rest = unwritten.getOrDefault(pipe, piece);
    try {
      if (rest.hasRemaining()) {
        int before = rest.position();
        pipe.write(rest);
        written.merge(pipe, (long) rest.position() - before, Long::sum);
        if (rest.hasRemaining() || awaitsRead) {
          return;
        }
      } else if (pipe.unreadBytes() > 0) {
        // A pipe without room is ready only if the rank has closed it.
        open.remove(pipe);
      }
    } catch (IOException closedByRank) {
      open.remove(pipe);
    }
    unwritten.remove(pipe);
    reportIfTaken();
  }

  /** The most that any rank has read. Any thread may ask. */
  synchronized long bytesRead() {
    long most = 0;
    for (Map.Entry<Descriptor, Long> pipe : written.entrySet()) {
      most = Math.max(most, pipe.getValue() - pipe.getKey().unreadBytes());
    }
    return most;
  }

  @Override
  public synchronized void close() {
    written.keySet().forEach(Descriptor::close);
  }

  /** The rank sees the end once the write end is closed, so a read end is kept to count by. */
  private void endInput(Descriptor writeEnd) {
    long count = Objects.requireNonNull(written.remove(writeEnd));
    try (writeEnd) {
      written.put(writeEnd.openReadEnd(), count);
    } catch (IOException noDescriptorsLeft) {
      // The input is still complete; only the count is lost.
    }
  }

  private void reportIfTaken() {
    if (unwritten.isEmpty()) {
      events.accept(new AgentEvent.InputTaken(!open.isEmpty()));
    }
  }
}
