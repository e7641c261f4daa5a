package mpi.ffi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.MemorySegment.Scope;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The addresses of direct buffers, remembered because asking the JDK for one makes garbage. */
public final class DirectBuffers {
  private static final int SLOTS = 1024;

  /** A buffer may sit in several slots, so that two busy ones don't keep evicting each other. */
  private static final int WAYS = 4;

  /** Threads race here harmlessly: a lost entry is only looked up again. */
  private static final @Nullable Entry[] CACHE = new Entry[SLOTS + WAYS];

  /**
   * What never changes about a buffer. One from an arena keeps that arena's scope reachable.
   *
   * @param address where element 0 lies
   * @param nativeOrder its byte order when first seen, which only a {@code ByteBuffer} can change
   */
  public record Entry(
      WeakReference<Buffer> buffer,
      @Nullable WeakReference<Scope> arena,
      long address,
      long bytes,
      Primitive element,
      boolean readOnly,
      boolean nativeOrder) {
    /** The buffer's scope, or null if no program can close it. */
    public @Nullable Scope closeableScope() {
      return arena == null ? null : arena.get();
    }
  }

  private DirectBuffers() {}

  /** The address of a direct buffer or a native segment. */
  public static long addressOf(Object buffer) {
    return buffer instanceof Buffer direct ? address(direct) : address((MemorySegment) buffer);
  }

  /** The address of element 0. */
  public static long address(Buffer buffer) {
    Entry entry = find(buffer);
    Scope scope = entry.closeableScope();
    if (scope != null) {
      requireAlive(scope);
    }
    return entry.address;
  }

  /** What is known of a buffer, whose arena may have closed since. */
  public static Entry find(Buffer buffer) {
    int first = System.identityHashCode(buffer) & (SLOTS - 1);
    for (int slot = first; slot < first + WAYS; slot++) {
      Entry entry = CACHE[slot];
      if (entry != null && entry.buffer.refersTo(buffer)) {
        return entry;
      }
    }
    return remember(buffer, first);
  }

  /** The address of a native segment that this thread may use. */
  public static long address(MemorySegment segment) {
    requireAlive(segment.scope());
    if (!segment.isAccessibleBy(Thread.currentThread())) {
      throw new WrongThreadException(
          "the segment is confined to another thread: use a shared arena");
    }
    return segment.address();
  }

  private static Entry remember(Buffer buffer, int first) {
    MemorySegment segment = MemorySegment.ofBuffer(buffer);
    Primitive element = Primitive.of(buffer);
    long address = address(segment) - (long) buffer.position() * element.bytes();
    System.arraycopy(CACHE, first, CACHE, first + 1, WAYS - 1);
    Scope scope = Arenas.closeableScope(segment);
    Entry entry =
        new Entry(
            new WeakReference<>(buffer),
            scope == null ? null : new WeakReference<>(scope),
            address,
            (long) buffer.capacity() * element.bytes(),
            element,
            buffer.isReadOnly(),
            element.hasNativeOrder(buffer));
    CACHE[first] = entry;
    return entry;
  }

  static void requireAlive(Scope scope) {
    if (!scope.isAlive()) {
      throw new IllegalStateException(
          "the buffer's arena is closed: keep it open while MPI uses it");
    }
  }
}
