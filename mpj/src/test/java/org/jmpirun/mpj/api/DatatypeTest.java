package org.jmpirun.mpj.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DatatypeTest {
  /** A datatype beside the standard's definition of it: the list of its displacements. */
  record Modelled(Datatype type, List<Integer> places) {
    int extent() {
      return places.isEmpty() ? 0 : Collections.max(places) + 1 - Collections.min(places);
    }

    /** The places of blocks of this type that start at these elements. */
    List<Integer> inBlocks(int length, int... starts) {
      List<Integer> all = new ArrayList<>();
      for (int start : starts) {
        for (int i = 0; i < length; i++) {
          int origin = start + i * extent();
          places.forEach(place -> all.add(origin + place));
        }
      }
      return all;
    }
  }

  @Provide
  Arbitrary<Modelled> types() {
    return Arbitraries.recursive(
        () -> Arbitraries.just(new Modelled(MPI.INT, List.of(0))),
        inner ->
            Combinators.combine(
                    inner,
                    Arbitraries.integers().between(0, 4),
                    Arbitraries.integers().between(0, 3),
                    Arbitraries.integers().between(-4, 4))
                .as(DatatypeTest::derive),
        0,
        3);
  }

  private static Modelled derive(Modelled old, int kind, int length, int step) {
    int[] lengths = {length, length};
    int[] starts = {step, 1};
    return switch (kind) {
      case 0 -> new Modelled(Datatype.Contiguous(length, old.type), old.inBlocks(length, 0));
      case 1 ->
          new Modelled(
              Datatype.Vector(2, length, step, old.type),
              old.inBlocks(length, 0, step * old.extent()));
      case 2 ->
          new Modelled(Datatype.Hvector(2, length, step, old.type), old.inBlocks(length, 0, step));
      case 3 ->
          new Modelled(
              Datatype.Indexed(lengths, starts, old.type),
              old.inBlocks(length, step * old.extent(), old.extent()));
      default ->
          new Modelled(Datatype.Hindexed(lengths, starts, old.type), old.inBlocks(length, starts));
    };
  }

  @Property
  void itemsCoverTheStandardsDisplacementsInOrder(
      @ForAll("types") Modelled model, @ForAll @IntRange(max = 3) int count) {
    int[] indices = IntStream.range(0, 20_000).toArray();
    ArraySlice slice = ArraySlice.of(indices, 10_000, count, model.type);
    assertThat(IntStream.of((int[]) slice.copy()).boxed().toList())
        .isEqualTo(model.inBlocks(count, 10_000));
    assertThat(model.type.Size()).isEqualTo(model.places.size());
    assertThat(model.type.Extent()).isEqualTo(model.extent());
  }

  /** The example of MPI 1.1, section 3.12.3, in elements. */
  @Test
  void markersSetTheBoundsAndStayThroughOtherConstructors() {
    Datatype padded =
        Datatype.Struct(
            new int[] {1, 1, 1}, new int[] {-3, 0, 6}, new Datatype[] {MPI.LB, MPI.INT, MPI.UB});
    Datatype twice = Datatype.Contiguous(2, padded);
    assertThat(List.of(twice.Lb(), twice.Ub(), twice.Size())).containsExactly(-3, 15, 2);
    assertThat((int[]) ArraySlice.of(IntStream.range(0, 10).toArray(), 0, 1, twice).copy())
        .containsExactly(0, 9);
  }

  @Test
  void impossibleTypesAreRefused() {
    assertThatThrownBy(
            () ->
                Datatype.Struct(
                    new int[] {1, 1}, new int[] {0, 1}, new Datatype[] {MPI.INT, MPI.FLOAT}))
        .hasMessageContaining("cannot mix MPI.INT and MPI.FLOAT");
    assertThatThrownBy(() -> Datatype.Contiguous(Integer.MAX_VALUE, MPI.INT2))
        .hasMessageContaining("more than any array has");
    assertThatThrownBy(() -> Datatype.Indexed(new int[2], new int[1], MPI.INT))
        .hasMessageContaining("has 1 entries, but needs 2");
  }
}
