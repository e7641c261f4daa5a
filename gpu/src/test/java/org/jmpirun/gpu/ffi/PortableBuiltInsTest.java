package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.TestDevices;
import org.jmpirun.gpu.compiler.PortableSource;
import org.junit.jupiter.api.Test;

/** What NVRTC makes of portable source, read from its PTX. {@code bench/gpu} runs it on a card. */
class PortableBuiltInsTest {
  private static final List<String> CONSTANTS =
      """
      as_uint(1.5f); as_uint(-7); as_uint(7u); as_int(-2.5f); as_int(4000000000u)
      as_float(0x40400000) == 3; as_float(0x40400000u) == 3; as_float(3.0f) == 3
      as_long(-1.0); as_ulong(-3L); as_double(0x4008000000000000L) == 3; as_double(3.0) == 3
      as_char((uchar)200); as_uchar((char)-3); as_short((ushort)60000); as_ushort((short)-3)
      popcount((char)-1); popcount((uchar)255); popcount((short)-2); popcount((ushort)65535)
      popcount(-1); popcount(7u); popcount(-1L); popcount(1UL << 40); popcount(0u) - 1
      sizeof(popcount((char)1)); sizeof(popcount(1L))
      abs(-2147483647); abs(0) - 1; abs((char)-128); abs((short)-5); abs(4000000000u); abs(-5L)
      sizeof(float3); sizeof(uchar3); sizeof(long3); sizeof(ulong); sizeof(ushort)
      """
          .lines()
          .flatMap(line -> Arrays.stream(line.split("; ")))
          .toList();

  /** NVRTC works the constants out, and drops each marker whose value is OpenCL's. */
  @Test
  void constantsHaveTheValuesThatOpenClGives() throws IOException {
    StringBuilder store = new StringBuilder();
    CONSTANTS.forEach(expression -> store.append("*out++ = (long)(" + expression + ");\n"));
    long[] values;
    try (Device device = TestDevices.openPocl()) {
      DeviceBuffer out = device.allocate(DataType.INT64, CONSTANTS.size());
      device
          .compile("values.cl", kernel("__global long *out", store))
          .kernel("f")
          .launch(Grid.of(1).inGroupsOf(1), out);
      values = out.readLongs();
    }
    StringBuilder markers = new StringBuilder(marker("as_uint(1.0f)", 1));
    for (int i = 0; i < values.length; i++) {
      markers.append(marker(CONSTANTS.get(i), values[i]));
    }
    // The OpenCL standard fixes these.
    for (String query :
        List.of("local_id", "group_id", "global_id", "local_size", "global_size", "num_groups")) {
      markers.append(marker("get_" + query + "(3)", query.endsWith("id") ? 0 : 1));
    }
    assertThat(
            ptx(kernel("", markers))
                .lines()
                .map(String::strip)
                .filter(line -> line.contains("differs")))
        .as("all but the control are dropped")
        .containsExactly("// as_uint(1.0f) differs from 1");
  }

  @Test
  void reinterpretingAnotherSizeIsAnErrorAsInOpenCl() {
    assertThatThrownBy(() -> ptx(kernel("__global uint *x", "*x = as_uint(1.0);")))
        .hasMessageContaining("a value of TYPE's size");
  }

  @Test
  void theTypeOfAnAtomicIsThatOfItsPointer() throws IOException {
    String body = "atomic_min(u, -1); atomic_max(i, 1u);";
    assertThat(ptx(kernel("volatile __global uint *u, __global int *i", body)))
        .contains("min.u32", "max.s32");
  }

  @Test
  void aPointerToLocalMemoryIsEachWorkItemsOwn() throws IOException {
    String body =
        """
        __local int cells[8 * 8];
        __local int *mine;
        mine = cells + get_local_id(0);
        *mine = *x;
        barrier(CLK_LOCAL_MEM_FENCE);
        *x = *mine + cells[0];
        """;
    assertThat(
            ptx(kernel("__global int *x", body))
                .lines()
                .filter(line -> line.contains(".shared .align")))
        .singleElement()
        .asString()
        .contains("cells");
  }

  @Test
  void aLocalThatAMacroHidesIsAnErrorAtItsLine() {
    String source = "#define LOCAL __local\n" + kernel("", "LOCAL int *mine;");
    assertThatThrownBy(() -> ptx(source)).hasMessageContainingAll("(3)", "write___local_out");
  }

  @Test
  void theHeaderLeavesParametersTheirTypes() throws IOException {
    assertThat(compile(kernel("__global const uint *restrict x", "")).signatures())
        .containsEntry("f", List.of(new KernelParameter(KernelParameter.Kind.INTEGER_BUFFER, 4)));
  }

  private static String marker(String expression, long value) {
    return "if ((long)(%s) != %dL) asm volatile(\"// %s differs from %d\");\n"
        .formatted(expression, value, expression, value);
  }

  private static String kernel(String parameters, CharSequence body) {
    return "__kernel void f(" + parameters + ") {\n" + body + "}";
  }

  private static String ptx(String openCl) throws IOException {
    return new String(compile(openCl).code(), UTF_8);
  }

  private static KernelBinary compile(String openCl) throws IOException {
    String cuda = PortableSource.toCuda(openCl, List.of());
    return RealNvrtc.compile(
        RealNvrtc.home(), 90, cuda, PortableSource.NVRTC_OPTION, "-arch=compute_90");
  }
}
