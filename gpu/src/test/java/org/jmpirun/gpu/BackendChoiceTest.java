package org.jmpirun.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class BackendChoiceTest {
  private static final Supplier<List<String>> NOT_LOADED =
      () -> {
        throw new AssertionError("NCCL was loaded for nothing");
      };
  private static final RankDevice FIRST = cuda("GPU-0", Optional.empty());
  private static final RankDevice SECOND = cuda("GPU-1", Optional.empty());

  @Example
  void aFallbackSaysWhy() {
    fallsBack(
        BackendChoice.among(List.of(FIRST, SECOND), true, () -> List.of("none", "none")),
        "LD_LIBRARY_PATH");
    fallsBack(BackendChoice.among(List.of(FIRST, FIRST), false, NOT_LOADED), "can't share memory");
    fallsBack(BackendChoice.among(Collections.nCopies(33, FIRST), true, NOT_LOADED), "at most 32");
    fallsBack(
        BackendChoice.among(List.of(FIRST, FIRST, SECOND), true, NOT_LOADED), "some ranks share");
  }

  @Example
  void differentVersionsOfNcclNeverMeet() {
    Supplier<List<String>> versions = () -> List.of("NCCL 2.28.3", "NCCL 2.19.1");
    fallsBack(
        BackendChoice.among(List.of(FIRST, SECOND), true, versions), "rank 1 has NCCL 2.19.1");
    RankDevice demanding = cuda("GPU-0", Optional.of(Backend.NCCL));
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> BackendChoice.among(List.of(demanding, demanding), true, versions))
        .withMessageContaining("rank 0 has NCCL 2.28.3, rank 1 has NCCL 2.19.1");
  }

  @Example
  void ranksMustDemandTheSame() {
    List<RankDevice> members = List.of(FIRST, cuda("GPU-0", Optional.of(Backend.HOST)));
    assertThatExceptionOfType(GpuException.class)
        .isThrownBy(() -> BackendChoice.among(members, true, NOT_LOADED))
        .withMessageContaining("rank 0 has none, rank 1 has host");
  }

  @Example
  void thresholdsSwitchTheRouteAtTheirSize() {
    Thresholds thresholds = Thresholds.parse("device_min=1K,one_shot_max=100,shared_memory_min=50");
    CallRouter router =
        new CallRouter(
            BackendChoice.among(List.of(FIRST, FIRST), true, NOT_LOADED), thresholds, 2, true);
    assertThat(List.of(49, 50, 100, 101, 1023, 1024))
        .map(bytes -> router.route(Collective.ALL_REDUCE, bytes))
        .map(Route::algorithm)
        .containsExactly(
            "one_shot_mpi",
            "one_shot_shared_memory",
            "one_shot_shared_memory",
            "two_shot_shared_memory",
            "two_shot_shared_memory",
            "leader_kernel");
    assertThat(router.route(Collective.SEND_RECEIVE, 1024).backend()).isEqualTo(Backend.HOST);
  }

  @Property(seed = "1", tries = 1000)
  void theBestBackEndThatCanWorkIsChosen(@ForAll("members") List<RankDevice> members) {
    List<String> versions = members.stream().map(member -> member.api().name()).toList();
    long devices = members.stream().map(m -> m.host() + m.device()).distinct().count();
    List<Api> apis = members.stream().map(RankDevice::api).distinct().toList();
    boolean ipc = devices == 1 && apis.equals(List.of(Api.CUDA));
    boolean nccl = devices == members.size() && apis.size() == 1 && !apis.contains(Api.OPENCL);
    assertThat(BackendChoice.among(members, true, () -> versions).backend())
        .isEqualTo(ipc ? Backend.IPC : nccl ? Backend.NCCL : Backend.HOST);
    assertThat(members).allMatch(member -> RankDevice.parse(member.text()).equals(member));
  }

  @Provide
  Arbitrary<List<RankDevice>> members() {
    return Combinators.combine(
            Arbitraries.of("a", "b"), Arbitraries.of("0", "1"), Arbitraries.of(Api.class))
        .as(
            (host, device, api) ->
                new RankDevice(host, device, device, api, true, Optional.empty(), ""))
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  private static void fallsBack(BackendChoice choice, String reason) {
    assertThat(choice.backend()).isEqualTo(Backend.HOST);
    assertThat(choice.isFallback()).isTrue();
    assertThat(choice.reason()).contains(reason);
  }

  private static RankDevice cuda(String device, Optional<Backend> demanded) {
    return new RankDevice("a", device, device, Api.CUDA, true, demanded, "");
  }
}
