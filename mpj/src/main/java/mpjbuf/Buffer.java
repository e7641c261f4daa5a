package mpjbuf;

import java.util.Arrays;

/** What {@code Comm.Pack} fills, {@code MPI.PACKED} sends and {@code Comm.Unpack} reads. */
public class Buffer {
  public static final int SECTION_OVERHEAD = 8;
  public static final int ALIGNMENT_UNIT = 8;

  private final RawBuffer reservation;
  private byte[] content = new byte[0];
  private int size;

  public Buffer(int capacity) {
    reservation = BufferFactory.create(capacity);
  }

  /** The offset is room for a header in MPJ Express, and has no use here. */
  public Buffer(RawBuffer buffer, int offset, int capacity) {
    reservation = buffer;
  }

  public RawBuffer getStaticBuffer() {
    return reservation;
  }

  public int getCapacity() {
    return Math.max(reservation.getCapacity(), content.length);
  }

  /** The number of bytes that were packed or received. */
  public int getSize() {
    return size;
  }

  public void setSize(int size) {
    if (size > content.length) {
      content = Arrays.copyOf(content, Math.max(size, content.length + content.length / 2));
    }
    this.size = size;
  }

  /** The content, which is the first {@link #getSize} bytes. */
  public byte[] bytes() {
    return content;
  }

  public void commit() throws BufferException {
    // The content can be read at any time.
  }

  public void clear() throws BufferException {
    size = 0;
  }

  public void free() {
    content = new byte[0];
    size = 0;
  }
}
