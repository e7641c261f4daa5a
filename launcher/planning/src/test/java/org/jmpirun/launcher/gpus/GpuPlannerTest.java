package org.jmpirun.launcher.gpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.launcher.gpus.SavedHost.AMD;
import static org.jmpirun.launcher.gpus.SavedHost.INTEL;
import static org.jmpirun.launcher.gpus.SavedHost.NVIDIA;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.launcher.model.RankMap;
import org.jmpirun.launcher.placement.HostPlacement;
import org.jmpirun.launcher.placement.Pin;
import org.jmpirun.launcher.placement.Placement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GpuPlannerTest {
  private static final GpuRequest ONE_EACH = request(1, 0);

  @TempDir Path root;
  private final Map<String, String> environment = new HashMap<>();

  @Test
  void ranksGetTheGpuOfTheirNumaNodeThenOfTheirSocket() {
    GpuSurvey survey = survey(NVIDIA, "12-15", "4-7", "0-3");

    assertThat(numbers(plan(ONE_EACH, survey, 0, 4, 8))).isEqualTo("2 1 0");
    assertThat(numbers(plan(ONE_EACH, survey, 0, 1, 2))).isEqualTo("2 1 0");
    assertThat(numbers(plan(ONE_EACH, survey, 0, 1, 5))).isEqualTo("2 0 1");
  }

  @Test
  void ranksFillAGpuBeforeTheNextUnlessAnotherIsNearer() {
    GpuSurvey survey = survey(NVIDIA, "0-7", "0-7", "8-15", "8-15");

    assertThat(numbers(plan(request(0, 2), survey, 0, 1, 2))).isEqualTo("0 0 1");
    assertThat(numbers(plan(request(0, 2), survey, 0, 8, 1, 9))).isEqualTo("0 2 0 2");
    assertThat(numbers(plan(request(2, 0), survey, 8, 0))).isEqualTo("2,3 0,1");
  }

  @Test
  void withoutACountRanksShareEvenlyAndAreTold() {
    GpuPlan plan = plan(request(0, 0), survey(NVIDIA, "0-15", "0-15", "0-15"), 0, 1, 2, 3);

    assertThat(numbers(plan)).isEqualTo("0 0 1 2");
    assertThat(plan.notices()).singleElement().asString().contains("4 ranks share 3 GPUs");
  }

  @Test
  void theUsersMaskStandsAsIndicesOrUuids() {
    for (String mask : List.of("2,5", "GPU-2a, GPU-5abc", "2,5,9,0")) {
      environment.put("CUDA_VISIBLE_DEVICES", mask);
      GpuPlan plan = plan(ONE_EACH, survey(NVIDIA, "", "", "", "", "", ""), 0, 1);

      assertThat(numbers(plan)).isEqualTo("2 5");
      assertThat(plan.of(0, 1).environment())
          .containsEntry("JMPIRUN_GPUS", "GPU-5abc")
          .doesNotContainKey("CUDA_VISIBLE_DEVICES");
    }
  }

  @Test
  void nvidiaIsIsolatedByUuid() {
    environment.put("CUDA_VISIBLE_DEVICES", "2,1");

    assertThat(isolatedSecondRank(NVIDIA)).containsEntry("CUDA_VISIBLE_DEVICES", "GPU-1abc");
  }

  @Test
  void amdIsIsolatedThroughBothLayersOfMasks() {
    environment.putAll(Map.of("ROCR_VISIBLE_DEVICES", "3,0,2", "GPU_DEVICE_ORDINAL", "1,2"));

    assertThat(isolatedSecondRank(AMD))
        .containsEntry("JMPIRUN_GPUS", "0000:12:00.0")
        .containsEntry("ROCR_VISIBLE_DEVICES", "2")
        .containsEntry("GPU_DEVICE_ORDINAL", "0");
  }

  @Test
  void intelIsIsolatedWithinTheUsersMask() {
    environment.put("ZE_AFFINITY_MASK", "1,3");

    assertThat(isolatedSecondRank(INTEL)).containsEntry("ZE_AFFINITY_MASK", "3");
  }

  @Test
  void tooFewGpusAreRefusedWithTheMaskAndTheCure() {
    environment.put("CUDA_VISIBLE_DEVICES", "1");
    assertThatThrownBy(() -> plan(ONE_EACH, survey(NVIDIA, "", ""), 0, 1, 2))
        .hasMessageContainingAll("a: 3 GPUs needed", "CUDA_VISIBLE_DEVICES=1", "--ranks-per-gpu 3");

    environment.put("CUDA_VISIBLE_DEVICES", "");
    assertThatThrownBy(() -> plan(ONE_EACH, survey(NVIDIA, "", ""), 0))
        .hasMessageContaining("hides every GPU");
  }

  @Test
  void aCpuDeviceServesOnlyWhereNoHostHasAGpu() {
    GpuSurvey cpu = made(List.of(gpu(0, true, List.of())));
    GpuSurvey card = made(List.of(gpu(0, false, List.of())));

    assertThat(plan(ONE_EACH, List.of(cpu, cpu), 0).notices())
        .singleElement()
        .asString()
        .startsWith("a, b: there is no GPU, so the OpenCL CPU device");
    assertThatThrownBy(() -> plan(ONE_EACH, List.of(card, cpu), 0))
        .hasMessageStartingWith("b: there is no GPU, though other hosts have some");
  }

  @Test
  void ranksGetTheThresholdsOfTheirArchitecture() {
    GpuPlan plan = plan(ONE_EACH, made(List.of(gpu(0, false, List.of()))), 0);

    assertThat(plan.of(0, 0).environment()).containsEntry("JMPIRUN_GPU_TUNING", "host_chunk=1M");
  }

  @Property(seed = "1")
  void everyRankGetsItsCountAndNoGpuTooManyRanks(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 15) Integer> gpuCpus,
      @ForAll @Size(min = 1, max = 16) List<@IntRange(max = 15) Integer> rankCpus) {
    int gpus = gpuCpus.size();
    int ranks = rankCpus.size();
    int each = Math.max(1, gpus / ranks);
    int sharers = Math.ceilDiv(ranks, gpus);
    GpuSurvey survey =
        made(
            IntStream.range(0, gpus)
                .mapToObj(i -> gpu(i, false, List.of(gpuCpus.get(i))))
                .toList());

    GpuPlan plan = plan(request(each, sharers), survey, rankCpus.toArray(Integer[]::new));

    List<Gpu> dealt = new ArrayList<>();
    for (GpuPlan.RankGpus rank : plan.hosts().getFirst()) {
      assertThat(rank.gpus()).hasSize(each).doesNotHaveDuplicates();
      dealt.addAll(rank.gpus());
    }
    assertThat(dealt).allMatch(gpu -> Collections.frequency(dealt, gpu) <= sharers);
  }

  private Map<String, String> isolatedSecondRank(String vendor) {
    GpuRequest isolating =
        new GpuRequest(OptionalInt.empty(), OptionalInt.empty(), true, List.of(), false);
    return plan(isolating, survey(vendor, "", "", "", ""), 0, 1).of(0, 1).environment();
  }

  private GpuSurvey survey(String vendor, String... nearCpus) {
    environment.put("XDG_CACHE_HOME", root.toString());
    SavedHost host = new SavedHost(root).with(vendor, nearCpus);
    return GpuSurveyor.survey(ONE_EACH, host.sysroot(), environment, root);
  }

  private static GpuSurvey made(List<Gpu> gpus) {
    return GpuSurvey.of(gpus, Map.of());
  }

  private static Gpu gpu(int number, boolean isCpu, List<Integer> near) {
    return new Gpu(
        "id" + number, number, "Card", Vendor.NVIDIA, isCpu, "sm_90", "", near, Optional.empty());
  }

  /** A count of 0 is one that was not given. */
  private static GpuRequest request(int gpusPerRank, int ranksPerGpu) {
    return new GpuRequest(
        IntStream.of(gpusPerRank).filter(n -> n > 0).findAny(),
        IntStream.of(ranksPerGpu).filter(n -> n > 0).findAny(),
        false,
        List.of(),
        false);
  }

  private static GpuPlan plan(GpuRequest request, GpuSurvey survey, Integer... cpuOfRank) {
    return plan(request, List.of(survey), cpuOfRank);
  }

  private static GpuPlan plan(GpuRequest request, List<GpuSurvey> surveys, Integer... cpuOfRank) {
    int hosts = surveys.size();
    List<Pin> pins = List.of(cpuOfRank).stream().map(cpu -> new Pin(List.of(cpu), "")).toList();
    Placement placement =
        new Placement(
            new RankMap(List.of("a", "b"), List.of(new RankMap.Block(0, hosts, pins.size()))),
            List.of(hosts * pins.size()),
            Collections.nCopies(hosts, new HostPlacement(0, pins, false)),
            16,
            List.of());
    return GpuPlanner.plan(
        request,
        placement,
        surveys,
        Collections.nCopies(hosts, SavedHost.TOPOLOGY),
        Map.of("sm_90", Map.of("host_chunk", "1M"), "gfx90a", Map.of("host_chunk", "2M")));
  }

  private static String numbers(GpuPlan plan) {
    return plan.hosts().getFirst().stream()
        .map(rank -> rank.gpus().stream().map(gpu -> "" + gpu.number()).toList())
        .map(numbers -> String.join(",", numbers))
        .collect(Collectors.joining(" "));
  }
}
