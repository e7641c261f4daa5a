package org.jmpirun.gpu;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jmpirun.gpu.ffi.RuntimeCompiler;

/**
 * A communicator's best back end. It follows from what all ranks have told each other and nothing
 * else, since ranks that chose differently would wait for each other forever.
 *
 * @param isFallback whether the devices could do better, so that the user should hear the reason
 */
record BackendChoice(Backend backend, String reason, boolean isFallback) {

  /**
   * Chooses, or throws if a demanded back end can't serve.
   *
   * @param libraries gathers each rank's NCCL version, or "none"; slow, so called only if needed
   */
  static BackendChoice among(
      List<RankDevice> members, boolean shareMemory, Supplier<List<String>> libraries) {
    List<String> demands =
        members.stream().map(m -> m.demanded().map(Backend::toString).orElse("none")).toList();
    Optional<String> conflict = difference(demands);
    if (conflict.isPresent()) {
      throw new GpuException(
          "ranks demand different back ends: %s. Give all the same %s."
              .formatted(conflict.get(), Assignment.BACKEND));
    }
    Optional<Backend> demanded = members.getFirst().demanded();
    Backend wanted = demanded.orElseGet(() -> natural(members));
    Optional<String> obstacle =
        switch (wanted) {
          case IPC -> ipcObstacle(members, shareMemory);
          case NCCL -> ncclObstacle(members, demanded.isPresent(), libraries);
          case HOST -> Optional.empty();
        };
    if (obstacle.isEmpty()) {
      return new BackendChoice(
          wanted, demanded.isPresent() ? "it was demanded" : merit(wanted), false);
    }
    return insteadOf(wanted, demanded.isPresent(), obstacle.get());
  }

  /** Falls back to the host, or throws if the back end that can't serve was demanded. */
  static BackendChoice insteadOf(Backend wanted, boolean demanded, String obstacle) {
    String reason = "the " + wanted + " back end can't serve: " + obstacle;
    if (demanded) {
      throw new GpuException(reason);
    }
    return new BackendChoice(Backend.HOST, reason, true);
  }

  /** Names the first rank whose value is not rank 0's. */
  static Optional<String> difference(List<String> values) {
    return IntStream.range(1, values.size())
        .filter(rank -> !values.get(rank).equals(values.getFirst()))
        .mapToObj(r -> "rank 0 has " + values.getFirst() + ", rank " + r + " has " + values.get(r))
        .findFirst();
  }

  private static Backend natural(List<RankDevice> members) {
    if (members.stream().anyMatch(member -> member.api() == Api.OPENCL)) {
      return Backend.HOST;
    }
    return distinct(members, RankDevice::device) == 1 && members.getFirst().api() == Api.CUDA
        ? Backend.IPC
        : Backend.NCCL;
  }

  private static String merit(Backend backend) {
    return switch (backend) {
      case NCCL -> "every rank has a GPU of its own";
      case IPC -> "the ranks share one GPU";
      case HOST -> "OpenCL has no direct way between processes";
    };
  }

  private static Optional<String> ipcObstacle(List<RankDevice> members, boolean shareMemory) {
    if (distinct(members, RankDevice::device) > 1
        || members.stream().anyMatch(member -> member.api() != Api.CUDA)) {
      return Optional.of("it needs all ranks on one GPU, through CUDA.");
    }
    if (members.size() > IpcKernels.MOST_RANKS) {
      return Optional.of("it takes at most " + IpcKernels.MOST_RANKS + " ranks.");
    }
    if (!members.getFirst().canCompile()) {
      return Optional.of(RuntimeCompiler.MISSING);
    }
    return shareMemory
        ? Optional.empty()
        : Optional.of("the ranks can't share memory. Run them in one container.");
  }

  /** On demand, whether ranks share a device is left to NCCL, which can be told to allow it. */
  private static Optional<String> ncclObstacle(
      List<RankDevice> members, boolean demanded, Supplier<List<String>> libraries) {
    if (members.stream().anyMatch(member -> member.api() == Api.OPENCL)) {
      return Optional.of("it needs all ranks to use CUDA, or all HIP.");
    }
    if (!demanded && distinct(members, RankDevice::device) < members.size()) {
      return Optional.of("some ranks share a GPU. Give each its own.");
    }
    if (!demanded && distinct(members, RankDevice::card) < members.size()) {
      return Optional.of(
          "some ranks have MIG slices or partitions of one card. Give each a whole card.");
    }
    List<String> versions = libraries.get();
    if (versions.stream().allMatch("none"::equals)) {
      return Optional.of("no NCCL or RCCL from 2.14 on was found. Put it on LD_LIBRARY_PATH.");
    }
    return difference(versions).map(which -> which + ". Install one version on all hosts.");
  }

  private static long distinct(List<RankDevice> members, Function<RankDevice, String> withinHost) {
    return members.stream()
        .map(member -> List.of(member.host(), withinHost.apply(member)))
        .distinct()
        .count();
  }
}
