package org.jmpirun.launcher.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jmpirun.base.IniFile;
import org.jmpirun.base.Refusal;

/** Any manifest gives variants or a refusal. Its sources are looked for in the current folder. */
public final class ManifestFuzzer {
  private ManifestFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    if (text.contains("/")) {
      // A source's path could then lead to any file on this machine.
      return;
    }
    try {
      KernelManifest manifest =
          new KernelManifest(IniFile.parse(text, "manifest"), Path.of("").toAbsolutePath());
      assertThat(manifest.variants()).isNotEmpty();
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }
}
