package org.jmpirun.e2e.bindings.ranks;

import static org.jmpirun.e2e.bindings.ranks.Expect.equal;
import static org.jmpirun.e2e.bindings.ranks.Expect.failsWith;
import static org.jmpirun.e2e.bindings.ranks.Expect.holds;
import static org.jmpirun.e2e.bindings.ranks.World.WORLD;
import static org.jmpirun.e2e.bindings.ranks.World.contents;
import static org.jmpirun.e2e.bindings.ranks.World.ints;
import static org.jmpirun.e2e.bindings.ranks.World.next;
import static org.jmpirun.e2e.bindings.ranks.World.previous;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

final class DatatypeChecks {
  private DatatypeChecks() {}

  static void predefinedTypesCountTheirElements() throws Exception {
    equal(shape(MPI.DOUBLE), ints(0, 1, 0, 1, 1));
    equal(shape(MPI.DOUBLE_COMPLEX), ints(0, 2, 0, 2, 2));
    equal(shape(MPI.INT2), ints(0, 8, 0, 8, 8));
    equal(shape(MPI.DOUBLE_INT), ints(0, 16, 0, 12, 12));
    holds(MPI.DATATYPE_NULL.isNull());
    // A duplicate's shape comes from the library, a predefined type's from the bindings' own table.
    for (Field field : MPI.class.getFields()) {
      if (field.get(null) instanceof Datatype type && !type.isNull()) {
        try (Datatype duplicate = type.dup()) {
          equal(shape(type), shape(duplicate));
        }
      }
    }
  }

  static void derivedTypesSelectTheirElements(Form form) throws Exception {
    selects(form, Datatype.createContiguous(3, MPI.INT), 0, 1, 2);
    selects(form, Datatype.createVector(2, 2, 3, MPI.INT), 0, 1, 3, 4);
    selects(form, Datatype.createHVector(2, 1, 28, MPI.INT), 0, 7);
    selects(form, Datatype.createIndexed(ints(1, 2), ints(6, 2), MPI.INT), 6, 2, 3);
    selects(form, Datatype.createHIndexed(ints(1, 1), ints(4, 0), MPI.INT), 1, 0);
    selects(
        form,
        Datatype.createStruct(ints(1, 2), ints(20, 4), new Datatype[] {MPI.INT, MPI.INT}),
        5,
        1,
        2);
    try (Datatype spaced = Datatype.createResized(MPI.INT, 0, 12)) {
      selects(form, Datatype.createContiguous(3, spaced), 0, 3, 6);
    }
  }

  /** MPICH cuts such a message into cells in the middle of an element. */
  static void denseMixedDataArrivesWholeInADatatypeWithGaps() throws Exception {
    int items = 5000;
    byte[] sent = new byte[12 * items];
    new Random(1).nextBytes(sent);
    byte[] expected = new byte[16 * items];
    for (int i = 0; i < items; i++) {
      System.arraycopy(sent, 12 * i, expected, 16 * i, 12);
    }
    try (Datatype fields =
            Datatype.createStruct(ints(1, 1), ints(0, 8), new Datatype[] {MPI.DOUBLE, MPI.INT});
        Datatype dense = Datatype.createResized(fields, 0, 12);
        Datatype padded = Datatype.createResized(fields, 0, 16)) {
      dense.commit();
      padded.commit();
      for (Datatype receiving : new Datatype[] {padded, MPI.DOUBLE_INT}) {
        byte[] received = new byte[expected.length];
        Status status =
            WORLD.sendRecv(
                sent, items, dense, next(), 0, received, items, receiving, previous(), 0);
        equal(status.getCount(receiving), items);
        holds(Arrays.equals(received, expected));
      }
    }
  }

  static void derivedTypesCountTheirBasesElements() throws Exception {
    try (Datatype resized = Datatype.createResized(MPI.INT, -4, 16);
        Datatype indexed = Datatype.createIndexed(ints(1, 2), ints(6, 2), MPI.DOUBLE);
        Datatype huge = Datatype.createContiguous(300_000_000, MPI.LONG);
        Datatype tooLong = Datatype.createContiguous(8, huge)) {
      equal(shape(resized), ints(-1, 4, 0, 1, 1));
      equal(shape(indexed), ints(2, 5, 2, 5, 3));
      equal(huge.getExtent(), 300_000_000);
      failsWith(MPI.ERR_COUNT, tooLong::getExtent);
    }
  }

  static void aShortMessageFillsTheFirstBlocksOnly() throws Exception {
    try (Datatype backwards = Datatype.createIndexed(ints(2, 2), ints(2, 0), MPI.INT)) {
      backwards.commit();
      int[] received = ints(-1, -1, -1, -1);
      Status status =
          MPI.COMM_SELF.sendRecv(ints(7, 8, 9), 3, MPI.INT, 0, 0, received, 1, backwards, 0, 0);
      equal(received, ints(9, -1, 7, 8));
      equal(
          ints(status.getCount(backwards), status.getElements(backwards)), ints(MPI.UNDEFINED, 3));
    }
  }

  static void aReceiveKeepsWhatAnotherThreadWritesIntoTheGaps() throws Exception {
    try (Datatype ends = Datatype.createVector(2, 1, 2, MPI.INT)) {
      ends.commit();
      int[] shared = new int[3];
      FutureTask<Status> exchange =
          new FutureTask<>(
              () ->
                  WORLD.sendRecv(null, 0, MPI.INT, previous(), 1, shared, 1, ends, previous(), 2));
      Thread.ofPlatform().start(exchange);
      WORLD.recv(null, 0, MPI.INT, next(), 1);
      // After this, every rank's second thread is inside its call.
      WORLD.barrier();
      shared[1] = 2;
      WORLD.barrier();
      WORLD.send(ints(1, 3), 2, MPI.INT, next(), 2);
      exchange.get();
      equal(shared, ints(1, 2, 3));
    }
  }

  static void duplicatesInheritAttributes() throws Exception {
    int key = Datatype.createKeyval();
    Datatype type = Datatype.createContiguous(2, MPI.INT);
    type.setName("pair");
    type.setAttr(key, "kept");
    try (Datatype clone = type.clone()) {
      type.deleteAttr(key);
      equal(
          Arrays.asList(type.getName(), type.getAttr(key), clone.getAttr(key), clone.getSize()),
          Arrays.asList("pair", null, "kept", 2));
    }
    Datatype.freeKeyval(key);
    failsWith(MPI.ERR_OTHER, () -> type.getAttr(key));
    type.free();
    type.free();
    holds(type.isNull());
  }

  private static int[] shape(Datatype type) throws MPIException {
    return ints(
        type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent(), type.getSize());
  }

  /** Sends one item from a buffer of its own indices, and receives it back into a blank one. */
  private static void selects(Form form, Datatype type, int... indices) throws Exception {
    try (type) {
      type.commit();
      int[] packed = new int[indices.length];
      MPI.COMM_SELF.sendRecv(
          form.of(0, 1, 2, 3, 4, 5, 6, 7), 1, type, 0, 0, packed, packed.length, MPI.INT, 0, 0);
      equal(packed, indices);
      Object spread = form.blank(8);
      MPI.COMM_SELF.sendRecv(packed, packed.length, MPI.INT, 0, 0, spread, 1, type, 0, 0);
      equal(
          contents(spread),
          IntStream.range(0, 8)
              .map(i -> IntStream.of(indices).anyMatch(index -> index == i) ? i : -1)
              .toArray());
    }
  }
}
