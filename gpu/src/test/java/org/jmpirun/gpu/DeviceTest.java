package org.jmpirun.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceTest {
  private static final String SCALE =
      """
      __kernel void scale(__global float *x, float factor, int n) {
        if (get_global_id(0) < n) x[get_global_id(0)] *= factor;
      }
      """;

  @AutoClose private final Device device = TestDevices.openPocl();

  @Test
  void runsAKernelOnAStreamOfItsOwn() {
    DeviceBuffer x = device.allocate(DataType.FLOAT32, 3).write(new float[] {1, 2, 3});
    try (Stream stream = device.newStream()) {
      scale().launch(stream, Grid.of(2), x, 2.5f, 2);
    }
    assertThat(x.readFloats()).containsExactly(2.5f, 5, 3);
  }

  @Test
  void anEditedHeaderIsCompiledAgain(@TempDir Path folder) throws IOException {
    String source = "#include <value.h>\n__kernel void put(__global int *x) { *x = VALUE; }";
    DeviceBuffer x = device.allocate(DataType.INT32, 1);
    for (int value : new int[] {1, 2}) {
      Files.writeString(folder.resolve("value.h"), "#define VALUE " + value + "\n");
      device.compile("put.cl", source, "-I" + folder).kernel("put").launch(Grid.of(1), x);
      assertThat(x.readInts()).containsExactly(value);
    }
  }

  @Test
  void newBuffersHoldZerosAndSlicesShareThem() {
    DeviceBuffer whole = device.allocate(DataType.INT8, 7);
    whole.slice(1, 2).write(new byte[] {4, 5}).close();
    device.stream().copy(whole.slice(1, 2), whole.slice(5, 2));
    device.stream().clear(whole.slice(1, 1));
    assertThat(whole.readBytes()).containsExactly(0, 0, 5, 0, 0, 4, 5);
    assertThat(device.allocate(DataType.FLOAT64, 0).readDoubles()).isEmpty();
  }

  @Test
  void bothSixteenBitTypesTravelAsShorts() {
    short[] bits = {Float.floatToFloat16(1.5f), BFloat16.fromFloat(-2), Short.MIN_VALUE};
    assertThat(device.allocate(DataType.FLOAT16, 3).write(bits).readShorts()).isEqualTo(bits);
    assertThat(device.allocate(DataType.BFLOAT16, 3).write(bits).slice(1, 2).readShorts())
        .containsExactly(bits[1], bits[2]);
    refused(() -> device.allocate(DataType.INT8, 2).readShorts(), "short[] does not fit");
  }

  @Test
  void arraysOfSeveralMebibytesArriveWhole() {
    int[] values = IntStream.range(0, 700_001).toArray();
    assertThat(device.allocate(DataType.INT32, values.length).write(values).readInts())
        .isEqualTo(values);
  }

  @Test
  void wrongKernelArgumentsAreExceptions() {
    Kernel scale = scale();
    DeviceBuffer x = device.allocate(DataType.FLOAT32, 4);
    Grid grid = Grid.of(4);
    refused(() -> scale.launch(grid, x, 2f), "takes 3 arguments, not 2");
    refused(() -> scale.launch(grid, x, 2, 4), "argument 2 of kernel scale must be a float");
    refused(() -> scale.launch(grid, x, 2f, 4L), "must be an integer of 32 bits, not the Long 4");
    refused(() -> scale.launch(grid, null, 2f, 4), "must be a buffer of float32, not null");
    refused(() -> scale.launch(grid, device.allocate(DataType.INT32, 4), 2f, 4), "of int32");
    Kernel pair =
        device
            .compile("pair.cl", "__kernel void f(__global float *a, __global float *b) {}")
            .kernel("f");
    refused(() -> pair.launch(grid, x.slice(1, 2), x), "slices that overlap in part");
    refused(() -> scale.launch(grid.inGroupsOf(1 << 20), x, 2f, 4), "Grid.inGroupsOf");
    try (Device other = TestDevices.openPocl()) {
      refused(() -> scale.launch(grid, other.allocate(DataType.FLOAT32, 4), 2f, 4), "another");
    }
  }

  @Test
  void wrongCopiesAreExceptions() {
    DeviceBuffer x = device.allocate(DataType.FLOAT32, 4);
    refused(() -> x.write(new int[4]), "int[] does not fit a buffer of float32");
    refused(() -> x.write(new float[5]), "has 16 bytes, but the host's side has 20");
    refused(() -> device.stream().copy(x.slice(0, 2), x.slice(1, 2)), "overlap");
    refused(() -> device.allocate(DataType.INT8, -1), "-1 elements");
    assertThatExceptionOfType(IndexOutOfBoundsException.class).isThrownBy(() -> x.slice(3, 2));
  }

  @Test
  void anUnknownKernelNameListsTheKnownOnes() {
    refused(() -> device.compile("scale.cl", SCALE).kernel("scal"), "Use one of [scale]");
    refused(() -> device.kernel("scale"), "--kernel");
  }

  @Test
  void aCompileErrorCarriesTheLog() {
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> device.compile("bad.cl", "\n__kernel void f() { missing(); nothing; }"))
        .withMessageContainingAll("bad.cl:2", "nothing");
  }

  @Test
  void aLogHoldsNoTemporaryName() {
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> device.compile("bad.cl", "bad"))
        .withMessageNotContaining("tempfile")
        .withMessageNotContaining("jmpirun-kernels");
  }

  @Test
  void tooLittleMemoryNamesTheDeviceAndTheCure() {
    long free = device.freeMemory();
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> device.allocate(DataType.INT8, free + 1))
        .withMessageContainingAll("too little memory", "opencl:0", "fewer ranks");
    DeviceBuffer buffer = device.allocate(DataType.INT8, 1000);
    assertThat(device.freeMemory()).isEqualTo(free - 1000);
    buffer.close();
    buffer.close();
    assertThat(device.freeMemory()).isEqualTo(free);
  }

  @Test
  void closingTheDeviceClosesWhatWasMadeOnIt() {
    DeviceBuffer slice = device.allocate(DataType.FLOAT32, 4).slice(0, 2);
    Kernel scale = scale();
    device.close();
    assertThatIllegalStateException().isThrownBy(slice::readFloats);
    assertThatIllegalStateException().isThrownBy(() -> scale.launch(Grid.of(1), slice, 1f, 1));
    assertThatIllegalStateException().isThrownBy(() -> device.allocate(DataType.INT8, 1));
  }

  @Test
  void theJvmKeepsItsSignalHandlers() {
    DeviceBuffer x = device.allocate(DataType.FLOAT32, 1);
    scale().launch(Grid.of(1), x, 1f, 1);
    int zero = (int) x.readFloats()[0];
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(() -> assertThat(7 / zero));
  }

  @Test
  void aRankWithoutItsDeviceIsToldTheCure() {
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> Device.open(0, Map.of()))
        .withMessageContaining("--gpus-per-rank");
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> Device.open(0, Map.of(Assignment.GPUS, "GPU-gone")))
        .withMessageContainingAll("GPU-gone is not visible", "opencl:0");
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> Device.open(0, Map.of(Assignment.GPUS, "x", Assignment.API, "metal")))
        .withMessageContaining("[cuda, opencl, hip]");
  }

  private Kernel scale() {
    return device.compilePortable("scale.cl", SCALE).kernel("scale");
  }

  private static void refused(Runnable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }
}
