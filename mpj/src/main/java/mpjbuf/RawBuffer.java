package mpjbuf;

/** A reservation for a {@link Buffer}, which keeps its content on the heap and grows as needed. */
public interface RawBuffer {
  int getCapacity();

  void free();
}
