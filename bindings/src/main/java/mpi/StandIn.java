package mpi;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import mpi.ffi.Primitive;
import mpi.ffi.RecordLayout;
import org.jspecify.annotations.Nullable;

/**
 * A native copy of a buffer that MPI can't use where it is: heap memory, which the collector may
 * move, or numbers in the other byte order. Instances are reused.
 */
final class StandIn {
  /** Fills a range of the copy from the original. */
  final Layout.Runs fill = new Fill();

  /** Delivers a range of the copy to the original. */
  final Layout.Runs deliver = new Deliver();

  /** An array or a segment. */
  private @Nullable Object original;

  private long originalOffset;
  private Primitive element = Primitive.BYTE;
  private boolean swapped;
  private long address;
  private @Nullable RecordLayout records;
  private boolean written;

  /** Stands in for an array or a segment, from an offset in bytes on. */
  void of(Object arrayOrSegment, long offset, Primitive element) {
    original = arrayOrSegment;
    originalOffset = offset;
    this.element = element;
    swapped = false;
    records = null;
  }

  /** Stands in for a segment whose elements are in the other byte order. */
  void ofSwapped(MemorySegment segment, Primitive element) {
    of(segment, 0, element);
    swapped = true;
  }

  /** Says that the original is an array of these records, and whether MPI will write to it. */
  void holdsRecords(RecordLayout layout, boolean written) {
    records = layout;
    this.written = written;
  }

  void placeAt(long address) {
    this.address = address;
  }

  boolean isInUse() {
    return original != null;
  }

  void clear() {
    original = null;
  }

  private MemorySegment segment() {
    return (MemorySegment) Objects.requireNonNull(original);
  }

  private Object[] array() {
    return (Object[]) Objects.requireNonNull(original);
  }

  // Classes, since linking the first lambda would add to every program's start.
  private final class Fill implements Layout.Runs {
    @Override
    public void accept(long offset, long bytes) {
      if (swapped) {
        element.swapToNative(segment(), address, offset, bytes);
      } else if (records != null) {
        RecordTypes.fill(array(), records, address, offset, bytes, written);
      } else {
        element.copyToNative(
            Objects.requireNonNull(original), originalOffset + offset, address + offset, bytes);
      }
    }
  }

  private final class Deliver implements Layout.Runs {
    @Override
    public void accept(long offset, long bytes) {
      if (swapped) {
        element.swapFromNative(address, segment(), offset, bytes);
      } else if (records != null) {
        RecordTypes.deliver(array(), records, address, offset, bytes);
      } else {
        element.copyToHeap(
            address + offset, Objects.requireNonNull(original), originalOffset + offset, bytes);
      }
    }
  }
}
