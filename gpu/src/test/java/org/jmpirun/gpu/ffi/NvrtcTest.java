package org.jmpirun.gpu.ffi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jmpirun.gpu.Jvm;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvrtcTest {
  private static final String KERNEL = "extern \"C\" __global__ void f(int *x) { *x = 1; }";
  private static final String CUBIN = "\177ELF";

  @TempDir private Path toolkit;

  /** Compiles in a process that has loaded nothing of NVRTC yet. */
  public static void main(String[] home) throws IOException {
    RealNvrtc.compile(Path.of(home[0]), 90, KERNEL);
  }

  @Test
  void findsItsBuiltInsOffTheLibraryPath() throws Exception {
    Path lib = Files.createDirectory(toolkit.resolve("lib64"));
    String builtIns = "libnvrtc-builtins.so.13.0";
    Files.createSymbolicLink(lib.resolve(builtIns), RealNvrtc.home().resolve("lib/" + builtIns));
    Path copy =
        Files.copy(RealNvrtc.home().resolve("lib/libnvrtc.so.13"), lib.resolve("libnvrtc.so.13"));
    // conda-forge adds a search path that NVIDIA's own build lacks.
    try (FileChannel file = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      int searchPath = new String(Files.readAllBytes(copy), ISO_8859_1).indexOf("$ORIGIN");
      file.write(ByteBuffer.wrap("/absent".getBytes(ISO_8859_1)), searchPath);
    }
    run(Jvm.command(NvrtcTest.class, toolkit.toString()));
  }

  @Test
  void anOlderCardGetsTheNewestCompilerThatKnowsIt() throws Exception {
    Path lib = Files.createDirectory(toolkit.resolve("lib"));
    Files.createSymbolicLink(
        lib.resolve("libnvrtc.so.13"), RealNvrtc.home().resolve("lib/libnvrtc.so.13"));
    Path older =
        Files.writeString(
            toolkit.resolve("older.c"),
            """
            int nvrtcVersion(int *major, int *minor) { *major = 12; *minor = 4; return 0; }
            int nvrtcGetNumSupportedArchs(int *count) { *count = 2; return 0; }
            int nvrtcGetSupportedArchs(int *known) { known[0] = 70; known[1] = 90; return 0; }
            """);
    run(List.of("gcc", "-shared", "-fPIC", "-o", lib + "/libnvrtc.so.12", older.toString()));
    assertThat(List.of(20, 70, 90, 130))
        .map(card -> RealNvrtc.find(toolkit, card).map(RuntimeCompiler::name).orElse("none"))
        .containsExactly("none", "nvrtc 12.4", "nvrtc 13.0", "nvrtc 13.0");
  }

  @Test
  void codeIsACubinWhereTheCardRunsThatAndElsePtx() throws IOException {
    assertThat(code(90)).startsWith(CUBIN);
    assertThat(code(86, "-arch=sm_80")).startsWith(CUBIN);
    assertThat(code(90, "-arch=sm_80")).contains(".target sm_80").endsWith("}\0");
    assertThat(code(80, "-arch=compute_80")).contains(".target sm_80").endsWith("}\0");
    assertThat(code(130)).contains(".target sm_121").endsWith("}\0");
  }

  @Test
  void codeThatTheCardCannotLoadIsRefused() {
    assertThatThrownBy(() -> code(90, "-dlto")).hasMessageContaining("Leave out -dlto");
    assertThatThrownBy(() -> code(80, "-arch=sm_90"))
        .hasMessageContainingAll("ask for sm_90", "is an sm_80");
  }

  @Test
  void parametersHaveTheirTypesBehindTypedefsAndQualifiers() throws IOException {
    String source =
        """
        typedef REAL real;
        struct __nv_bfloat16;
        template <class A, class B> struct Pair { A a; B b; };
        extern "C" __global__ void none() {}
        extern "C" __global__ void f(const real *__restrict__ a, volatile unsigned long long *b,
            size_t c, Pair<int, float> d, uint4 *e, Pair<int, int> *g, __nv_bfloat16 *h, real i) {}
        """;
    assertThat(RealNvrtc.compile(RealNvrtc.home(), 90, source, "-DREAL=float").signatures())
        .containsOnlyKeys("none", "f")
        .containsEntry("none", List.of())
        .containsEntry(
            "f",
            List.of(
                new KernelParameter(Kind.FLOATING_BUFFER, 4),
                new KernelParameter(Kind.INTEGER_BUFFER, 8),
                new KernelParameter(Kind.INTEGER, 8),
                new KernelParameter(Kind.OPAQUE, 8),
                new KernelParameter(Kind.INTEGER_BUFFER, 4),
                new KernelParameter(Kind.BUFFER, 0),
                new KernelParameter(Kind.BFLOAT16_BUFFER, 2),
                new KernelParameter(Kind.FLOATING, 4)));
  }

  @Test
  void aKernelThatCannotBeAskedAboutKeepsItsSizes() throws IOException {
    String source = "namespace hidden { " + KERNEL + " }";
    assertThat(RealNvrtc.compile(RealNvrtc.home(), 90, source).signatures())
        .containsEntry("f", List.of(new KernelParameter(Kind.LONG_OR_BUFFER, 8)));
  }

  private static String code(int capability, String... options) throws IOException {
    return new String(
        RealNvrtc.compile(RealNvrtc.home(), capability, KERNEL, options).code(), ISO_8859_1);
  }

  private static void run(List<String> command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
