package org.jmpirun.gpu.ffi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;
import org.junit.jupiter.api.Test;

class PtxTest {
  @Test
  void readsTheParametersOfEachEntry() {
    Map<String, List<KernelParameter>> kernels =
        Ptx.signatures(
            """
            .func (.param .b32 func_retval0) helper(.param .b32 helper_param_0);
            .visible .entry none()
            {
            }
            .visible .entry f32(
            \t.param .u64 .ptr .align 1 f32_param_0,
            \t.param .f32 f32_param_1,
            \t.param .u16 f32_param_2,
            \t.param .align 8 .b8 f32_param_3[24],
            \t.param .b64 f32_param_4
            )
            """);
    assertThat(kernels).containsOnlyKeys("none", "f32").containsEntry("none", List.of());
    assertThat(kernels.get("f32"))
        .containsExactly(
            new KernelParameter(Kind.LONG_OR_BUFFER, 8),
            new KernelParameter(Kind.FLOATING, 4),
            new KernelParameter(Kind.INTEGER, 2),
            new KernelParameter(Kind.OPAQUE, 24),
            new KernelParameter(Kind.WORD, 8));
  }
}
