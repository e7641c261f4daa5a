package org.jmpirun.launcher.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import org.jmpirun.base.RecordCodec;
import org.jmpirun.launcher.transport.Frame;

/** Any bytes, as a frame or as its payload, give a message or an {@link IOException}. */
public final class FrameFuzzer {
  private FrameFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    check(Order.class, input);
    check(AgentEvent.class, input);
    try {
      Frame frame = Frame.read(new DataInputStream(new ByteArrayInputStream(input)));
      assertThat(frame.payload()).hasSizeLessThan(input.length);
    } catch (IOException refused) {
      // The link would be closed.
    }
  }

  private static <T> void check(Class<T> type, byte[] payload) throws IOException {
    T message;
    try {
      message = RecordCodec.decode(type, payload);
    } catch (IOException refused) {
      return;
    }
    byte[] again = RecordCodec.encode(type, message);
    assertThat(RecordCodec.encode(type, RecordCodec.decode(type, again))).hasSameSizeAs(again);
  }
}
