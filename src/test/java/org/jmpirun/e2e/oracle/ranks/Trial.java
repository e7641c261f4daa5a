package org.jmpirun.e2e.oracle.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import mpi.MPIException;
import mpi.Request;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.cases.CollectiveCall;
import org.jmpirun.e2e.oracle.cases.Shape;
import org.jmpirun.e2e.oracle.cases.Storage;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.oracle.model.Operation;

/** One rank's run of one case: its data, its datatypes, its buffers and what was found wrong. */
final class Trial implements AutoCloseable {
  private final Case spec;
  private final Peers peers;
  private final Element element;
  private final TypeFactory types;
  private final BufferFactory factory;
  private final List<GuardedBuffer> buffers = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  Trial(Case spec, Peers peers) throws MPIException {
    this.spec = spec;
    this.peers = peers;
    element = spec.choice("element", Element.class);
    types = new TypeFactory(element);
    Storage storage = spec.choice("storage", Storage.class);
    factory = new BufferFactory(storage, element.carrier(), random("noise", peers.self()));
  }

  Case spec() {
    return spec;
  }

  Peers peers() {
    return peers;
  }

  Element element() {
    return element;
  }

  int elements() {
    return spec.number("elements");
  }

  TypeFactory types() {
    return types;
  }

  /** The type of the shape on this axis, for a buffer with room for so many messages. */
  ModelledType type(String axis, int room) throws MPIException {
    return types.shaped(spec.choice(axis, Shape.class), elements(), room);
  }

  /** Numbers that are the same on every rank that asks with the same key. */
  SplittableRandom random(String purpose, Object key) {
    return new SplittableRandom(((long) (purpose + key).hashCode() << 20) + spec.number("seed"));
  }

  /** The data that the key stands for. Any rank can work out what another sends. */
  long[] message(Object key, int elements) {
    Operation op = spec.has("op") ? spec.choice("op", Operation.class) : Operation.REPLACE;
    return op.operands(element, elements, random("message", key));
  }

  /** A buffer that MPI may write to, and that is checked at the end. */
  GuardedBuffer output(String name, int bytes) {
    return watch(factory.allocate(name, bytes, false));
  }

  GuardedBuffer input(String name, int bytes) {
    return watch(factory.allocate(name, bytes, true));
  }

  /** What a program passes for a buffer that this rank does not use: null, or an empty one. */
  Object unusedBuffer() {
    boolean passNull = spec.is("blocking") && random("null", peers.self()).nextBoolean();
    return passNull ? null : output("unused buffer", 0).load();
  }

  /** Runs a collective in the case's form, to its end. */
  void run(CollectiveCall call, Object... arguments) throws MPIException {
    if (spec.is("blocking")) {
      Api.call(peers.comm(), call.method(), arguments);
    } else {
      ((Request) Api.call(peers.comm(), Api.prefixed("i", call.method()), arguments)).waitFor();
    }
  }

  void fault(String description) {
    faults.add(description);
  }

  void expectEqual(String what, long found, long expected) {
    if (found != expected) {
      fault(what + " is " + found + ", expected " + expected);
    }
  }

  /** Compares every buffer with its image, and returns all that is wrong. */
  List<String> faults() {
    buffers.forEach(buffer -> buffer.difference().ifPresent(this::fault));
    return faults;
  }

  @Override
  public void close() throws MPIException {
    types.close();
    factory.close();
  }

  private GuardedBuffer watch(GuardedBuffer buffer) {
    buffers.add(buffer);
    return buffer;
  }
}
