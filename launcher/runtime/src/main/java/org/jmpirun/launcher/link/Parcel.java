package org.jmpirun.launcher.link;

import org.jmpirun.base.RecordCodec;

/** A message in its encoded form, which many links can share. */
public final class Parcel {
  final byte[] bytes;
  final boolean bulk;

  private Parcel(byte[] bytes, Message message) {
    this.bytes = bytes;
    bulk = message instanceof Message.Bulk;
  }

  public static Parcel of(Order order) {
    return new Parcel(RecordCodec.encode(Order.class, order), order);
  }

  public static Parcel of(Event event) {
    return new Parcel(RecordCodec.encode(Event.class, event), event);
  }
}
