package org.jmpirun.bench.gpu;

import static org.jmpirun.bench.gpu.Rig.require;
import static org.jmpirun.bench.gpu.Rig.requireFailure;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jmpirun.gpu.DataType;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceBuffer;
import org.jmpirun.gpu.Grid;
import org.jmpirun.gpu.Kernel;
import org.jmpirun.gpu.Program;
import org.jmpirun.gpu.Stream;

/** Checks the parts of the rank's library that differ between drivers. */
record LibraryChecks(Device device) {
  private static final String SOURCE =
      """
      __kernel void fill(__global float *x, char c, short s, int i, long l, float f, double d) {
        if (get_global_id(0) < 2 && get_global_id(1) < 2)
          x[get_global_id(1) * 2 + get_global_id(0)] = c + s + i + l + f + d + get_global_id(1);
      }
      """;

  /** For each type that a kernel may point to, the buffers that it takes. */
  private static final Map<String, String> POINTERS =
      new TreeMap<>(
          Map.of(
              "int", "int32",
              "uint4", "int32",
              "ulong", "int64",
              "real", "float32",
              "real2", "float64",
              "ushort", "int8|b?float16",
              "uchar", ".*",
              "void", ".*",
              "Point", ".*"));

  /** Every buffer against every pointer: either the launch is refused, or the types go together. */
  void pointerTypes() {
    StringBuilder source =
        new StringBuilder(
            """
        typedef float real;
        typedef double2 real2;
        typedef struct { float x; int id; } Point;
        __kernel void numbers(real factor, long count) {}
        """);
    POINTERS
        .keySet()
        .forEach(
            type ->
                source.append(
                    "__kernel void to_%s(__global const %s *restrict p) {}\n"
                        .formatted(type, type)));
    Program program = device.compilePortable("pointers.cl", source.toString());
    Grid none = Grid.of(0);
    for (DataType type : DataType.values()) {
      DeviceBuffer buffer = device.allocate(type, 16);
      POINTERS.forEach(
          (pointer, fitting) -> {
            Runnable launch = () -> program.kernel("to_" + pointer).launch(none, buffer);
            if (type.toString().matches(fitting)) {
              launch.run();
            } else {
              requireFailure(
                  "to_" + pointer + " must be .* not a buffer of " + type + ".*void", launch);
            }
          });
    }
    Kernel numbers = program.kernel("numbers");
    requireFailure("must be a float", () -> numbers.launch(none, 2, 1L));
    requireFailure(
        "64 bits, not a buffer",
        () -> numbers.launch(none, 2f, device.allocate(DataType.INT64, 1)));
  }

  void run() {
    Program program = device.compilePortable("fill.cl", SOURCE);
    Kernel fill = program.kernel("fill");
    DeviceBuffer x = device.allocate(DataType.FLOAT32, 7);
    Grid grid = Grid.of(2, 2);
    CompletableFuture.runAsync(
            () -> {
              try (Stream stream = device.newStream()) {
                fill.launch(stream, grid, x, (byte) 1, (short) 2, 4, 8L, 16f, 32.0);
                stream.copy(x.slice(1, 2), x.slice(5, 2));
              }
            })
        .join();
    float[] found = x.readFloats();
    require(Arrays.equals(found, new float[] {63, 63, 64, 64, 0, 63, 64}), Arrays.toString(found));

    requireFailure("takes 7 arguments", () -> fill.launch(grid, x));
    requireFailure(
        "argument 4", () -> fill.launch(grid, x, (byte) 1, (short) 2, 4L, 8L, 16f, 32.0));
    requireFailure("Use one of \\[fill]", () -> program.kernel("full"));
    requireFailure("bad.cl.2", () -> device.compilePortable("bad.cl", "\nnonsense"));
    requireFailure(
        "too little memory", () -> device.allocate(DataType.INT8, device.info().memoryBytes() + 1));
    requireFailure("by zero", () -> require(7 / (int) found[4] == 0, "a driver has kept SIGFPE"));
  }
}
