package org.jmpirun.gpu.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jmpirun.gpu.ffi.DeviceProperties;
import org.junit.jupiter.api.Test;

class KernelCompilerTest {
  @Test
  void theKeyCoversHeadersOptionsDeviceAndDriverButNotTheCard() {
    DeviceProperties card = card("a", "sm_90", "13.0");
    String key = key("header", card);
    assertThat(
            List.of(
                key,
                key("other header", card),
                key("header", card, "-DA", "B"),
                key("header", card, "-DAB"),
                key("header", card("a", "sm_80", "13.0")),
                key("header", card("a", "sm_90", "13.1"))))
        .doesNotHaveDuplicates();
    assertThat(key("header", card("b", "sm_90", "13.0"))).isEqualTo(key);
  }

  private static String key(String header, DeviceProperties device, String... options) {
    KernelSource source = new KernelSource("/f.cu", Map.of("/f.cu", "main", "/n.h", header));
    return KernelCompiler.key(source, List.of(options), "CUDA", device);
  }

  private static DeviceProperties card(String uuid, String architecture, String driver) {
    return new DeviceProperties(
        0,
        "Card",
        0x10de,
        false,
        architecture,
        Optional.of(uuid),
        Optional.empty(),
        1,
        OptionalInt.empty(),
        1,
        driver,
        Optional.of("compiler"),
        1,
        1,
        List.of(),
        List.of());
  }
}
