package org.jmpirun.launcher.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.kernels.KernelVariant;

class KernelManifestTest {
  @Property(seed = "1")
  void anyEntriesGiveAVariantOrARefusalWithTheLine(@ForAll("entries") List<String> entries)
      throws IOException {
    try {
      assertThat(parse(String.join("\n", entries)))
          .extracting(KernelVariant::name)
          .containsExactly("a");
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).startsWith("manifest, line ");
    }
  }

  @Property(seed = "1", tries = 30)
  void bothSpellingsOfACapabilityAgree(@ForAll @IntRange(min = 10, max = 999) int tenths)
      throws IOException {
    for (String spelling : List.of("sm_" + tenths, tenths / 10 + "." + tenths % 10)) {
      assertThat(parse("compute_capability = " + spelling).getFirst().computeCapability())
          .isEqualTo(tenths);
    }
  }

  @Provide
  Arbitrary<List<String>> entries() {
    Arbitrary<String> keys =
        Arbitraries.of("api", "options", "vendor", "opencl_c", "compute_capability", "extensions");
    Arbitrary<String> values =
        Arbitraries.oneOf(
            Arbitraries.of("opencl", "amd", "1.2", "sm_90"),
            Arbitraries.strings().withChars("019._-, ;#\"\\sIm").ofMaxLength(6));
    return Combinators.combine(keys, values).as((k, v) -> k + "=" + v).list().ofMaxSize(3);
  }

  private static List<KernelVariant> parse(String entries) throws IOException {
    Path source = Files.createTempFile("kernel", ".cl");
    try {
      String text = "[a]\nsource = " + source.getFileName() + "\n" + entries;
      return new KernelManifest(IniFile.parse(text, "manifest"), source.getParent()).variants();
    } finally {
      Files.delete(source);
    }
  }
}
