package org.jmpirun.e2e.oracle.ranks;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.ViewKind;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.oracle.model.Operation;

/** Where each rank's message lies in a case's file, and what the file's bytes must be. */
final class FileImage {
  /** The elements that every view leaves before its first message. */
  static final int SKIPPED = 2;

  private static final int HEADER = 13;
  private static final int STRIPE = 3;

  private final Trial trial;
  private final ViewKind view;
  private final ModelledType filetype;
  private final int ranks;

  FileImage(Trial trial) throws MPIException {
    this.trial = trial;
    view = trial.spec().choice("view", ViewKind.class);
    ranks = trial.peers().size();
    TypeFactory types = trial.types();
    filetype =
        switch (view) {
          case WHOLE -> types.base();
          case HOLES -> types.resized(types.indexed(new int[] {4, 3}, new int[] {1, 7}), 0, 12);
          case STRIPES -> types.resized(types.contiguous(STRIPE), 0, STRIPE * ranks + 1);
        };
  }

  Datatype filetype() {
    return filetype.handle();
  }

  int displacement(int rank) {
    return HEADER + (view == ViewKind.STRIPES ? rank * STRIPE * trial.element().extent() : 0);
  }

  /** How many times the case's number of elements a rank transfers. The last rank is never idle. */
  int weight(int rank) {
    return rank == ranks - 1 ? 1 : List.of(0, 1, 1, 2).get(trial.random("weight", rank).nextInt(4));
  }

  int elements(int rank) {
    return weight(rank) * trial.elements();
  }

  long[] message(int rank) {
    // These values fit the four bytes that external32 gives the long of a LONG_INT.
    Operation values = trial.element() == Element.LONG_INT ? Operation.MINLOC : Operation.REPLACE;
    return values.operands(trial.element(), elements(rank), trial.random("file", rank));
  }

  /** Where a rank's message starts in its view, in elements. */
  int offset(int rank) {
    return SKIPPED
        + (view == ViewKind.STRIPES ? 0 : IntStream.range(0, rank).map(this::elements).sum());
  }

  /** Whether the standard fixes the bytes on disk. It does not for the padding of pairs. */
  boolean isSpecified() {
    Element element = trial.element();
    return switch (trial.spec().text("datarep")) {
      case "native" -> true;
      case "external32" -> !element.isPair() || element.size() == element.extent();
      default -> false;
    };
  }

  /** The file before it is written: noise, up to the end of the last message. */
  byte[] before() {
    byte[] noise = new byte[IntStream.range(0, ranks).map(this::end).max().orElseThrow()];
    trial.random("disk", 0).nextBytes(noise);
    return noise;
  }

  byte[] after() {
    boolean portable = trial.spec().text("datarep").equals("external32");
    ByteBuffer bytes =
        ByteBuffer.wrap(before()).order(portable ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder());
    for (int rank = 0; rank < ranks; rank++) {
      filetype.map().write(bytes, displacement(rank), offset(rank), message(rank));
    }
    return bytes.array();
  }

  /** How many elements of a rank's message lie wholly within a file of so many bytes. */
  int elementsWithin(int rank, int bytes) {
    return (int) IntStream.range(0, elements(rank)).filter(i -> endOf(rank, i) <= bytes).count();
  }

  /** A length that ends the file between two elements, halfway through the last rank's message. */
  int lengthCutShort() {
    return endOf(ranks - 1, elements(ranks - 1) / 2 - 1);
  }

  private int end(int rank) {
    return endOf(rank, elements(rank) - 1);
  }

  private int endOf(int rank, int index) {
    return displacement(rank)
        + filetype.map().position(offset(rank) + index)
        + trial.types().base().map().end(1);
  }
}
