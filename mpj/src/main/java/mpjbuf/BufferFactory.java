package mpjbuf;

/** Makes the {@link RawBuffer} that a {@link Buffer} is constructed with. */
public abstract class BufferFactory {
  private record Reservation(int capacity) implements RawBuffer {
    @Override
    public int getCapacity() {
      return capacity;
    }

    @Override
    public void free() {
      // It holds no memory.
    }
  }

  private BufferFactory() {}

  public static RawBuffer create(int size) {
    return new Reservation(size);
  }

  public static void destroy(RawBuffer buffer) {
    buffer.free();
  }
}
