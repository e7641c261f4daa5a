package org.jmpirun.launcher.protocol;

import org.jmpirun.base.RecordCodec;
import org.jmpirun.launcher.transport.Link;

/** A message that is encoded once and can be sent over many links. */
public final class EncodedMessage {
  final byte[] bytes;
  final boolean bulk;

  private EncodedMessage(byte[] bytes, boolean bulk) {
    this.bytes = bytes;
    this.bulk = bulk;
  }

  public static EncodedMessage of(Order order) {
    return new EncodedMessage(RecordCodec.encode(Order.class, order), order instanceof Bulk);
  }

  public static EncodedMessage of(AgentEvent event) {
    return new EncodedMessage(RecordCodec.encode(AgentEvent.class, event), event instanceof Bulk);
  }

  public void sendOver(Link link) {
    link.send(bytes, bulk);
  }
}
