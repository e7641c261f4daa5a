package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Java serialization is the oracle. */
class CompactObjectsTest {
  @Property
  void whatItTakesArrivesAsSerializationWouldDeliverIt(@ForAll("values") Object value)
      throws Exception {
    ByteBuffer bytes = ByteBuffer.allocate(CompactObjects.MAX_BYTES);
    Assume.that(CompactObjects.write(value, bytes));
    Object copy = CompactObjects.read(bytes.flip());
    Object expected = serialized(value);

    assertThat(bytes.hasRemaining()).isFalse();
    assertThat(copy).isEqualTo(expected).hasSameClassAs(expected);
  }

  @Test
  void itLeavesToSerializationWhatItWouldChange() {
    List<Object> shared = new ArrayList<>();
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    assertThat(
            List.of(
                List.of(shared, shared),
                cycle,
                new LinkedHashMap<>(),
                Stream.of(1).toList(),
                Stream.of((Object) null).toList(),
                List.of(new int[0]),
                new ArrayList<>(Collections.nCopies(1 << 16, null))))
        .noneMatch(value -> CompactObjects.write(value, ByteBuffer.allocate(1 << 20)));
  }

  @Test
  void itNeverWritesPastItsRoom() {
    Object value = Map.of("key", List.of(1L, "text", new ArrayList<>(List.of(2.0))));
    ByteBuffer whole = ByteBuffer.allocate(100);
    assertThat(CompactObjects.write(value, whole)).isTrue();
    for (int room = 0; room < whole.position(); room++) {
      assertThat(CompactObjects.write(value, ByteBuffer.allocate(room))).isFalse();
    }
  }

  @Provide
  Arbitrary<Object> values() {
    Arbitrary<Object> leaves =
        Arbitraries.oneOf(
            Arbitraries.integers().asGeneric(),
            Arbitraries.longs().asGeneric(),
            Arbitraries.floats().asGeneric(),
            Arbitraries.doubles().asGeneric(),
            Arbitraries.strings().ofMaxLength(20).asGeneric(),
            Arbitraries.<Object>of(true, false, Double.NaN, -0.0, "\ud800"));
    return Arbitraries.recursive(() -> leaves, CompactObjectsTest::orCollectionsOf, 0, 2);
  }

  private static Arbitrary<Object> orCollectionsOf(Arbitrary<Object> inner) {
    return Arbitraries.oneOf(
        inner,
        inner.injectNull(0.2).list().ofMaxSize(4).map(list -> (Object) new ArrayList<>(list)),
        inner.list().ofMaxSize(4).map(list -> (Object) List.copyOf(list)),
        Arbitraries.maps(inner, inner).ofMaxSize(3).map(map -> (Object) new HashMap<>(map)),
        Arbitraries.maps(inner, inner).ofMaxSize(3).map(map -> (Object) Map.copyOf(map)));
  }

  private static Object serialized(Object value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
