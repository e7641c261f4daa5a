package org.jmpirun.base;

/**
 * A value with a more compact form than {@link RecordCodec} would give it. Its class has a public
 * static method {@code unpack(byte[])} too, which throws on malformed bytes.
 */
public interface Packable {
  /** The caller does not change the bytes. */
  byte[] pack();
}
