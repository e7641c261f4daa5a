package org.jmpirun.e2e.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jmpirun.bench.gpu.GpuChecks;
import org.jmpirun.e2e.support.Command;
import org.jmpirun.e2e.support.Project;
import org.jmpirun.e2e.support.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cards and faults that no test machine has, on the stand-in libraries in {@code c/gpu}. */
class StandInDriversTest {
  private static final List<Object> CHECKS =
      List.of("-cp", Project.HOME.resolve("bench/bench.jar"), GpuChecks.class.getName());

  @TempDir private static Path libraries;

  @BeforeAll
  static void build() throws IOException {
    build("driver", "cuda/libcuda.so.1", "hip/libamdhip64.so");
    build("nccl", "cuda/libnccl.so.2", "hip/librccl.so.1");
  }

  @Test
  void ncclKeepsItsHandleAndOutlivesAFailedGroup() {
    Result result = job("cuda", "1,2", "-n", 2, CHECKS, "failed-group", "events").run().succeeded();
    assertThat(result.lines())
        .containsExactly("cuda: nccl library", "passed failed-group", "passed events");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "init", "allreduce"})
  void allRanksFallBackWhenNcclRefusesOne(String step) {
    int refused = step.equals("id") ? 0 : 1;
    List<Object> failing = List.of("-n", 1, "-env", "STAND_IN_FAILS", step, CHECKS, "nccl-refusal");
    List<Object> waiting = List.of("-n", 1, "-env", "STAND_IN_WAITS", step, CHECKS, "nccl-refusal");
    List<Object> ranks =
        refused == 0 ? List.of(failing, ":", waiting) : List.of(waiting, ":", failing);
    Result result = job("cuda", "1,2", ranks).run().succeeded();
    assertThat(result.lines())
        .containsExactly("cuda: host two_shot_shared_memory", "passed nccl-refusal");
    assertThat(result.err()).containsOnlyOnce("it refused rank " + refused).contains("as planned");
  }

  @Test
  void migSlicesOfOneCardNeverTryNccl() {
    Result result =
        job("cuda", "1,1", "-n", 2, CHECKS, "slices")
            .env("STAND_IN_NAME", "H100 MIG 3g.40gb")
            .run()
            .succeeded();
    assertThat(result.lines())
        .containsExactly("cuda: host two_shot_shared_memory", "passed slices");
    assertThat(result.err()).contains("MIG slices or partitions of one card");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void partitionsAtOneAddressAreSeparateDevices(boolean isolated) {
    Result result =
        job(
                "hip",
                "1,1",
                isolated ? List.of("--isolate-gpus") : List.of(),
                "-n",
                2,
                CHECKS,
                "events")
            .run()
            .succeeded();
    assertThat(result.lines()).containsExactly("hip: host two_shot_shared_memory", "passed events");
    assertThat(result.err()).contains("partitions of one card");
  }

  private static Command job(String api, String buses, Object... arguments) {
    return Command.jmpirun("--gpus-per-rank", 1, List.of(arguments))
        .env("LD_LIBRARY_PATH", libraries.resolve(api))
        .env("JMPIRUN_GPU_API", api)
        .env("JMPIRUN_GPU_TIMEOUT", 60)
        .env("STAND_IN_BUSES", buses)
        .env("STAND_IN_NAME", "Card");
  }

  private static void build(String source, String... names) throws IOException {
    for (String name : names) {
      Path library = libraries.resolve(name);
      Files.createDirectories(library.getParent());
      Command.of(
              "gcc",
              "-shared",
              "-fPIC",
              "-Wall",
              "-pthread",
              "-o",
              library,
              Project.resource("c/gpu/" + source + ".c"))
          .run()
          .succeeded();
    }
  }
}
