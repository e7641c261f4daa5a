package org.jmpirun.e2e.oracle.ranks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPIException;
import org.jmpirun.e2e.oracle.cases.Shape;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.oracle.model.TypeMap;

/** Builds each datatype twice, in MPI and in the model, and frees them when closed. */
final class TypeFactory implements AutoCloseable {
  private final List<Datatype> made = new ArrayList<>();
  private final ModelledType base;
  private final int unit;

  TypeFactory(Element element) throws MPIException {
    unit = element.extent();
    base = new ModelledType(handleOf(element), TypeMap.of(element));
  }

  ModelledType base() {
    return base;
  }

  /**
   * A type of which a whole number of items holds so many elements.
   *
   * @param room how many such messages the buffer holds
   */
  ModelledType shaped(Shape shape, int elements, int room) throws MPIException {
    int few = IntStream.of(3, 2, 5, 7).filter(n -> elements % n == 0).findFirst().orElse(1);
    return switch (shape) {
      case PLAIN -> base;
      case CONTIGUOUS -> contiguous(few);
      case VECTOR -> vector(few, 2);
      // The bindings refuse data before the buffer's start, so the vector is moved up.
      case BACKWARDS -> shifted(vector(few, -2), 2 * (few - 1));
      case INDEXED -> indexed(new int[] {1, 0, few - 1}, new int[] {few, 1, 0});
      case SHIFTED -> shifted(contiguous(few), 5);
      case PADDED -> resized(base, 0, 3);
      case NEGATIVE_LB -> resized(contiguous(few), -2, few + 2);
      case STRUCT -> few == 1 ? shifted(base, 1) : struct(few - 1);
      case WHOLE -> contiguous(elements);
      case WHOLE_VECTOR -> vector(elements, 2);
      case COLUMN -> resized(vector(elements, Math.max(1, room)), 0, 1);
    };
  }

  ModelledType contiguous(int count) throws MPIException {
    return keep(
        Datatype.createContiguous(count, base.handle()),
        base.map().blocks(new int[] {count}, new int[] {0}));
  }

  ModelledType indexed(int[] lengths, int[] displacements) throws MPIException {
    return keep(
        Datatype.createIndexed(lengths, displacements, base.handle()),
        base.map().blocks(lengths, IntStream.of(displacements).map(d -> d * unit).toArray()));
  }

  /** The bounds count elements. */
  ModelledType resized(ModelledType old, int lb, int extent) throws MPIException {
    return keep(
        Datatype.createResized(old.handle(), lb * unit, extent * unit),
        old.map().resized(lb * unit, extent * unit));
  }

  @Override
  public void close() throws MPIException {
    for (Datatype type : made) {
      type.free();
    }
  }

  private ModelledType vector(int count, int stride) throws MPIException {
    return keep(Datatype.createVector(count, 1, stride, base.handle()), spaced(count, 0, stride));
  }

  private ModelledType shifted(ModelledType old, int elements) throws MPIException {
    int[] one = {1};
    int[] displacement = {elements * unit};
    return keep(
        Datatype.createHIndexed(one, displacement, old.handle()),
        old.map().blocks(one, displacement));
  }

  /** One element, and then a vector of more at the same spacing. */
  private ModelledType struct(int more) throws MPIException {
    Datatype[] types = {base.handle(), vector(more, 3).handle()};
    return keep(
        Datatype.createStruct(new int[] {1, 1}, new int[] {unit, 4 * unit}, types),
        spaced(1 + more, 1, 3));
  }

  private TypeMap spaced(int count, int first, int stride) {
    int[] ones = new int[count];
    int[] displacements = new int[count];
    Arrays.fill(ones, 1);
    Arrays.setAll(displacements, i -> (first + i * stride) * unit);
    return base.map().blocks(ones, displacements);
  }

  private ModelledType keep(Datatype handle, TypeMap map) throws MPIException {
    return new ModelledType(committed(handle), map);
  }

  private Datatype committed(Datatype handle) throws MPIException {
    made.add(handle);
    handle.commit();
    return handle;
  }

  private Datatype handleOf(Element element) throws MPIException {
    if (element != Element.RECORD) {
      return Api.constant(element, Datatype.class);
    }
    int[] offsets = IntStream.range(0, element.fields()).map(element::offset).toArray();
    Datatype[] fields = new Datatype[offsets.length];
    Arrays.setAll(fields, i -> Api.constant(element.field(i), Datatype.class));
    Datatype struct = committed(Datatype.createStruct(new int[] {1, 1, 1}, offsets, fields));
    return committed(Datatype.createResized(struct, 0, unit));
  }
}
