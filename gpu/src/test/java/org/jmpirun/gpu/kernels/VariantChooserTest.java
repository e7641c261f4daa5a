package org.jmpirun.gpu.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.gpu.TestDevices.nvidia;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.TestDevices;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.gpu.compiler.KernelSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariantChooserTest {
  private static final KernelVariant GOOD =
      KernelVariant.of("good", Api.OPENCL, withHeader("#define N 7"));
  private static final KernelVariant BROKEN =
      KernelVariant.of("broken", Api.OPENCL, withHeader("#error oops"));
  private static final KernelVariant DEMANDING =
      new KernelVariant(
          "demanding",
          Api.OPENCL,
          GOOD.source(),
          List.of(),
          List.of(Vendor.AMD),
          Optional.of("2.0"),
          90,
          List.of("cl_khr_fp64", "cl_none"));

  @TempDir private Path folder;

  @Test
  void takesTheFirstVariantThatFitsAndCachesIt() {
    List<KernelVariant> variants = List.of(DEMANDING, GOOD, BROKEN);
    PreparedKernels first = prepare(folder, variants, TestDevices.pocl());
    assertThat(first.variant()).isEqualTo("good");
    assertThat(first.wasCached()).isFalse();
    assertThat(first.unfit()).singleElement().asString().startsWith("demanding: ");
    assertThat(prepare(folder, List.of(GOOD), TestDevices.pocl()).wasCached()).isTrue();
  }

  @Test
  void aCompileErrorIsNotHiddenByTheNextVariant() {
    assertThatThrownBy(() -> prepare(folder, List.of(BROKEN, GOOD), TestDevices.pocl()))
        .hasMessageContainingAll("does not compile", " /my kernels/inc/n.h:1", "oops");
  }

  @Test
  void namesEveryMissedRequirementOfEveryVariant() {
    List<KernelVariant> variants =
        List.of(DEMANDING, KernelVariant.of("native", Api.CUDA, GOOD.source()));
    DeviceInfo device = nvidia("GPU-a", "sm_86", Api.OPENCL, "580");
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> prepare(folder, variants, device))
        .withMessageContainingAll(
            "no kernel variant fits Card",
            "demanding: needs vendor amd, but the device's is nvidia",
            "needs compute capability 9.0, but the device has 8.6",
            "needs OpenCL C 2.0, but the device has 1.2, 3.0",
            "needs cl_none",
            "native: needs cuda, but the device offers opencl")
        .withMessageNotContaining("cl_khr_fp64");
  }

  @Test
  void aCacheThatCannotBeWrittenStopsTheLauncher() throws IOException {
    Path notAFolder = Files.createFile(folder.resolve("file"));
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> prepare(notAFolder, List.of(GOOD), TestDevices.pocl()))
        .withMessageContaining("JMPIRUN_KERNEL_CACHE to a writable folder");
  }

  private static PreparedKernels prepare(
      Path cache, List<KernelVariant> variants, DeviceInfo device) {
    return VariantChooser.prepare(
        variants, device, Map.of(Assignment.KERNEL_CACHE, cache.toString()));
  }

  private static KernelSource withHeader(String header) {
    String main = "#include \"inc/n.h\"\n__kernel void f(__global int *x) { *x = N; }";
    return new KernelSource(
        "/my kernels/f.cl", Map.of("/my kernels/f.cl", main, "/my kernels/inc/n.h", header));
  }
}
