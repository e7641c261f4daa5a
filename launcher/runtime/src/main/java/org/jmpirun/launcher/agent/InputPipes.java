package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jmpirun.launcher.posix.ffi.Descriptor;
import org.jmpirun.launcher.protocol.AgentEvent;

/** Gives the job's stdin to this host's ranks that read it, one piece at a time. */
final class InputPipes implements AutoCloseable {
  private final Consumer<AgentEvent> events;
  private final Set<Descriptor> open = new HashSet<>();
  private final Map<Descriptor, ByteBuffer> unwritten = new LinkedHashMap<>();
  private ByteBuffer piece = ByteBuffer.allocate(0);

  InputPipes(Consumer<AgentEvent> events) {
    this.events = events;
  }

  void add(Descriptor pipe) {
    open.add(pipe.nonBlocking());
  }

  void offer(byte[] bytes) {
    if (bytes.length == 0) {
      close();
      return;
    }
    if (piece.capacity() < bytes.length) {
      piece = ByteBuffer.allocateDirect(bytes.length);
    }
    piece.clear().put(bytes).flip();
    open.forEach(pipe -> unwritten.put(pipe, piece.duplicate()));
    reportIfTaken();
  }

  List<Descriptor> waiting() {
    return List.copyOf(unwritten.keySet());
  }

  void writeTo(Descriptor pipe) {
    ByteBuffer rest = unwritten.getOrDefault(pipe, piece);
    try {
      pipe.write(rest);
      if (rest.hasRemaining()) {
        return;
      }
    } catch (IOException closedByRank) {
      open.remove(pipe);
      pipe.close();
    }
    unwritten.remove(pipe);
    reportIfTaken();
  }

  @Override
  public void close() {
    open.forEach(Descriptor::close);
    open.clear();
    unwritten.clear();
  }

  private void reportIfTaken() {
    if (unwritten.isEmpty()) {
      events.accept(new AgentEvent.InputTaken(!open.isEmpty()));
    }
  }
}
