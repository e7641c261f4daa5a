package org.jmpirun.mpj.api;

/** A message whose head is in native memory. */
record ArrivedMessage(int source, int tag, MessageHeader header, NativeBlock head) {
  static ArrivedMessage of(mpi.Status status, NativeBlock head) {
    return new ArrivedMessage(
        status.getSource(), Engine.tagOf(status), MessageHeader.read(head.address()), head);
  }

  boolean matches(int wantedSource, int wantedTag) {
    return (wantedSource == MPI.ANY_SOURCE || wantedSource == source)
        && (wantedTag == MPI.ANY_TAG || wantedTag == tag);
  }

  Status status() {
    return new Status(source, tag, header.base(), header.elements(), header.bytes());
  }

  /** Fetches any tail, fills the buffer and frees the head. */
  Status deliver(Session session, ReceiveBuffer buffer) {
    try (head) {
      if (!header.hasTail()) {
        return filled(buffer, head.address() + MessageHeader.BYTES);
      }
      try (NativeBlock tail = NativeBlock.of(header.bytes())) {
        Engine.run(
            () ->
                session.hidden.recv(
                    tail.segment(),
                    tail.words(),
                    mpi.MPI.LONG,
                    header.tailSource(),
                    header.tailTag()));
        return filled(buffer, tail.address());
      }
    }
  }

  private Status filled(ReceiveBuffer buffer, long content) {
    Status status = status();
    status.count = buffer.fill(header, content);
    status.numEls = status.count;
    return status;
  }
}
