package org.jmpirun.mpj.api;

import org.jspecify.annotations.Nullable;

/** The sends of one communicator. Each copies its data at once, so the array is free at once. */
final class Sender {
  /**
   * Up to this size MPJ Express's standard send never waits for the receiver, and its programs rely
   * on that. MPI libraries stop at a few kilobytes.
   */
  private static final long EAGER_BYTES = Long.getLong("jmpirun.mpj.eagerBytes", 128 << 10);

  /** About what the library and the engine hold for a request. */
  private static final int REQUEST_BYTES = 1024;

  enum Mode {
    STANDARD,
    SYNCHRONOUS,
    BUFFERED
  }

  private final Session session;
  private final mpi.Comm comm;
  private final int[] worldRanks;

  /** {@code worldRanks} has each peer's rank in the world. */
  Sender(Session session, mpi.Comm comm, int[] worldRanks) {
    this.session = session;
    this.comm = comm;
    this.worldRanks = worldRanks;
  }

  Transfer start(
      Mode mode, @Nullable Object buffer, int offset, int count, Datatype type, int dest, int tag) {
    if (dest == MPI.PROC_NULL) {
      return new Transfer.Done(Status.empty());
    }
    int engineTag = Engine.tag(tag);
    BaseType base = type.map.base;
    ArraySlice content = Packing.whole(buffer, offset, count, type);
    int elements = content.elements();
    if (base == BaseType.OBJECT) {
      byte[] serialized = Serialization.write(content);
      content = ArraySlice.of(serialized, 0, serialized.length, MPI.BYTE);
    }
    long bytes = (long) content.elements() * base.element.bytes();
    boolean eager = mode == Mode.BUFFERED || (mode == Mode.STANDARD && bytes <= EAGER_BYTES);
    long backlog = eager ? bytes + REQUEST_BYTES : 0;
    boolean hasTail = base.hasOpenLength() && bytes > MessageHeader.MAX_INLINE_BYTES;

    NativeBlock head = NativeBlock.padded(MessageHeader.BYTES + (hasTail ? 0 : bytes));
    if (hasTail) {
      int tailTag = startTail(content, worldRanks[dest], backlog);
      new MessageHeader(base, elements, bytes, session.worldRank, tailTag).write(head.address());
    } else {
      new MessageHeader(base, elements, bytes, MessageHeader.NO_TAIL, 0).write(head.address());
      content.write(head.address() + MessageHeader.BYTES);
    }
    // A tail is taken only when the receiver waits, so the head alone stands for the message.
    boolean synchronous = mode == Mode.SYNCHRONOUS || (hasTail && !eager);
    OutgoingMessage message =
        new OutgoingMessage(comm, head, dest, engineTag, synchronous, hasTail ? 0 : backlog);
    if (!eager) {
      return message;
    }
    session.outbox.add(message);
    return new Transfer.Done(Status.empty());
  }

  /** Starts a send that the program may never wait for. */
  Transfer startInBackground(
      Mode mode, @Nullable Object buffer, int offset, int count, Datatype type, int dest, int tag) {
    Transfer transfer = start(mode, buffer, offset, count, type, dest, tag);
    if (transfer instanceof OutgoingMessage message) {
      session.outbox.add(message);
    }
    return transfer;
  }

  void send(
      Mode mode, @Nullable Object buffer, int offset, int count, Datatype type, int dest, int tag) {
    start(mode, buffer, offset, count, type, dest, tag).await();
    session.outbox.awaitRoom();
  }

  private int startTail(ArraySlice content, int worldRank, long backlog) {
    NativeBlock tail = NativeBlock.padded(content.elements());
    content.write(tail.address());
    int tag = session.nextTailTag();
    session.outbox.add(new OutgoingMessage(session.hidden, tail, worldRank, tag, false, backlog));
    return tag;
  }
}
