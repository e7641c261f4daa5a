package org.jmpirun.launcher.transport;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;

/**
 * The unit of the link: a byte each for version and kind, 32 bits each for source, destination and
 * length, and the payload. Every version of the protocol starts with the version byte.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Frame(int kind, int source, int destination, byte[] payload) {
  static final int VERSION = 1;
  static final int HELLO = 0;
  static final int HEARTBEAT = 1;
  static final int MESSAGE = 2;
  static final int LARGEST_PAYLOAD = 256 << 20;

  /** So much is allocated on the word of the length field; more only as it arrives. */
  private static final int TRUSTED_LENGTH = 2 << 20;

  /** Reads one frame. */
  public static Frame read(DataInputStream in) throws IOException {
    int version = in.readUnsignedByte();
    if (version != VERSION) {
      throw new IOException(
          "it does not speak version "
              + VERSION
              + " of jmpirun's protocol (first byte: "
              + version
              + ")");
    }
    int kind = in.readUnsignedByte();
    int source = in.readInt();
    int destination = in.readInt();
    int length = in.readInt();
    if (kind > MESSAGE || length < 0 || length > LARGEST_PAYLOAD) {
      throw new IOException("it sent a malformed frame");
    }
    return new Frame(kind, source, destination, readPayload(in, length));
  }

  private static byte[] readPayload(DataInputStream in, int length) throws IOException {
    if (length <= TRUSTED_LENGTH) {
      byte[] payload = new byte[length];
      in.readFully(payload);
      return payload;
    }
    byte[] payload = in.readNBytes(length);
    if (payload.length < length) {
      throw new EOFException();
    }
    return payload;
  }

  void write(DataOutputStream out) throws IOException {
    out.writeByte(VERSION);
    out.writeByte(kind);
    out.writeInt(source);
    out.writeInt(destination);
    out.writeInt(payload.length);
    out.write(payload);
  }
}
