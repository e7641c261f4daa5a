package org.jmpirun.launcher.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.gpu.kernels.KernelVariant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelSourcesTest {
  private static final String CLEAN =
      """
      [fast]
      source = a.cu
      compute_capability = 9.0
      options = -DTILE=32 --use_fast_math
      [plain]
      source = a.cl
      vendor = amd intel
      opencl_c = 3.0
      extensions = cl_khr_fp64 cl_khr_subgroups
      """;

  @TempDir private Path folder;

  @BeforeEach
  void writeSources() throws IOException {
    write("a.cl", "#include \"inc/one.h\"\n#if 0\n#include \"absent.h\"\n#endif\n");
    write("a.cu", "// CUDA");
    write("inc/one.h", "#  include \"../two.h\"");
    write("two.h", "#include \"inc/one.h\"");
  }

  @Test
  void aSourceComesWithItsHeaders() {
    KernelVariant variant = KernelSources.read(folder.resolve("a.cl")).getFirst();
    assertThat(variant.api()).isEqualTo(Api.OPENCL);
    assertThat(variant.source().files())
        .containsOnlyKeys(folder + "/a.cl", folder + "/inc/one.h", folder + "/two.h");
  }

  @Test
  void aFolderNeedsAManifestOnlyForSeveralSourcesOfOneApi() throws IOException {
    assertThat(KernelSources.read(folder))
        .extracting(KernelVariant::name)
        .containsExactly("a.cu", "a.cl");
    write("b.CL", "");
    refused(folder, "several sources for one API");
  }

  @Test
  void aManifestGivesRequirementsInOrder() throws IOException {
    List<KernelVariant> variants = manifest(CLEAN);
    assertThat(variants).extracting(KernelVariant::name).containsExactly("fast", "plain");
    assertThat(variants.get(0).computeCapability()).isEqualTo(90);
    assertThat(variants.get(0).options()).containsExactly("-DTILE=32", "--use_fast_math");
    assertThat(variants.get(1).vendors()).containsExactly(Vendor.AMD, Vendor.INTEL);
    assertThat(variants.get(1).openClC()).hasValue("3.0");
    assertThat(variants.get(1).features()).containsExactly("cl_khr_fp64", "cl_khr_subgroups");
  }

  @Test
  void aManifestAsPeopleTypeItMeansTheSame() throws IOException {
    String typed =
        """
        \uFEFF# Kernels
        format = 1

        [ Fast ] ; Hopper
        \tSOURCE\t=\t"a.cu"
        Compute-Capability=SM_90
        API = Cuda
        options = -DTILE=32   --use_fast_math  ; tuned
        [PLAIN]
        source=./a.cl
        vendor = AMD, Intel,
        OpenCL_C = 3
        options =
        extensions = cl_khr_fp64,cl_khr_subgroups\
        """;
    assertThat(manifest(typed.replace("\n", "\r\n"))).isEqualTo(manifest(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                         | has no variant
          source = a.cl                              | line 1: source belongs under
          format = 2                                 | reads format 1
          [a]                                        | [a] needs source
          [a]/source = b.cl                          | line 2: source is 'b.cl'. There is no such
          [a]/source = two.h                         | or give its api
          [a]/sorce = a.cl                           | Did you mean source?
          [a]/source = a.cl/source = a.cu            | line 3: source appears twice
          [a]/source = a.cl/[A]/source = a.cl        | line 3: [a] appears twice
          [a]/source = a.cl/api = metal              | [cuda, opencl, hip]
          [a]/source = a.cl/vendor = 3dfx            | [nvidia, amd, intel, other]
          [a]/source = a.cl/opencl_c = new           | such as 1.2
          [a]/source = a.cu/opencl_c = 1.2           | Only OpenCL variants
          [a]/source = a.cu/compute_capability = 90  | such as 8.0 or sm_80
          [a]/source = a.cu/options = -Iinc          | Drop the include option
          """)
  void aBadManifestIsRefusedWithTheCure(String lines, String message) throws IOException {
    write(KernelSources.MANIFEST, lines.replace('/', '\n'));
    refused(folder, message);
  }

  @Test
  void otherPathsAreRefused() throws IOException {
    refused(folder.resolve("none.cl"), "no such file or folder");
    refused(folder.resolve("two.h"), "name a .cl, .cu or .hip file");
    refused(folder.resolve("inc"), "has no kernels.ini");
    write("two.h", " ".repeat(8 << 20));
    refused(folder.resolve("a.cl"), "larger than the limit of 8 MiB");
  }

  private List<KernelVariant> manifest(String text) throws IOException {
    write(KernelSources.MANIFEST, text);
    return KernelSources.read(folder);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private static void refused(Path path, String message) {
    assertThatExceptionOfType(Refusal.class)
        .isThrownBy(() -> KernelSources.read(path))
        .withMessageContaining(message);
  }
}
