package org.jmpirun.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HostReductionTest {
  @Example
  void bfloat16IsSummedAsFloatsAndRoundedOnceToEven() {
    // Above 256 the type holds only even numbers.
    assertThat(bfloat16(Reduction.SUM, 256, 1, 1)).isEqualTo(258);
    assertThat(bfloat16(Reduction.SUM, 256, 1)).isEqualTo(256);
    assertThat(bfloat16(Reduction.SUM, 256, 3)).isEqualTo(260);
    assertThat(bfloat16(Reduction.SUM, 0x1p127f, 0x1p127f)).isInfinite();
  }

  @Example
  void bfloat16IsComparedAsNumbersNotBits() {
    assertThat(bfloat16(Reduction.MIN, -1, -2, 1)).isEqualTo(-2);
    assertThat(bfloat16(Reduction.MAX, -2, -1)).isEqualTo(-1);
  }

  @Example
  void aNanSpoilsASumButNotAnExtreme() {
    assertThat(bfloat16(Reduction.SUM, 1, Float.NaN)).isNaN();
    assertThat(bfloat16(Reduction.MIN, Float.NaN, 3, Float.NaN)).isEqualTo(3);
    assertThat(BFloat16.toFloat(BFloat16.fromFloat(Float.intBitsToFloat(-1)))).isNaN();
  }

  @Property(seed = "1")
  void roundingToBfloat16FindsTheNearestValue(@ForAll int anyBits) {
    int bits = anyBits & 0xbfffffff;
    double value = Float.intBitsToFloat(bits);
    double error = Math.abs(BFloat16.toFloat(BFloat16.fromFloat((float) value)) - value);
    for (int neighbour : new int[] {bits & 0xffff0000, (bits & 0xffff0000) + 0x10000}) {
      assertThat(error).isLessThanOrEqualTo(Math.abs(Float.intBitsToFloat(neighbour) - value));
    }
  }

  @Property(seed = "1")
  void anIntegerAverageDividesTheWrappedSum(@ForAll byte a, @ForAll byte b) {
    List<MemorySegment> inputs =
        List.of(MemorySegment.ofArray(new byte[] {a}), MemorySegment.ofArray(new byte[] {b}));
    assertThat(reduce(DataType.INT8, Reduction.AVERAGE, inputs))
        .containsExactly((byte) (a + b) / 2);
  }

  @Property(seed = "1")
  void aProductOfFloatsIsRoundedAtEachStep(@ForAll float a, @ForAll float b, @ForAll float c) {
    List<MemorySegment> inputs =
        List.of(a, b, c).stream().map(value -> MemorySegment.ofArray(new float[] {value})).toList();
    byte[] result = reduce(DataType.FLOAT32, Reduction.PRODUCT, inputs);
    assertThat((Float) ByteBuffer.wrap(result).order(ByteOrder.nativeOrder()).getFloat())
        .isEqualTo((Float) (a * b * c));
  }

  static byte[] reduce(DataType type, Reduction reduction, List<MemorySegment> inputs) {
    try (Arena arena = Arena.ofConfined()) {
      List<MemorySegment> aligned =
          inputs.stream().map(in -> arena.allocate(in.byteSize(), 8).copyFrom(in)).toList();
      MemorySegment output = arena.allocate(inputs.getFirst().byteSize(), 8);
      HostReduction.reduce(type, reduction, aligned, output);
      return output.toArray(ValueLayout.JAVA_BYTE);
    }
  }

  private static float bfloat16(Reduction reduction, float... values) {
    MemorySegment[] inputs = new MemorySegment[values.length];
    Arrays.setAll(inputs, i -> MemorySegment.ofArray(new short[] {BFloat16.fromFloat(values[i])}));
    byte[] result = reduce(DataType.BFLOAT16, reduction, List.of(inputs));
    return BFloat16.toFloat(ByteBuffer.wrap(result).order(ByteOrder.nativeOrder()).getShort());
  }
}
