package org.jmpirun.gpu.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.compiler.KernelCache;
import org.jmpirun.gpu.compiler.KernelCompiler;

/** Chooses among the variants of a job's kernels, and compiles the chosen one. */
public final class VariantChooser {
  private VariantChooser() {}

  /**
   * Leaves in the cache the first variant that fits the device.
   *
   * @throws GpuException with its log if that does not compile, or with every variant's reason if
   *     there is none. The message names no host and no single card, so that equal devices give
   *     equal text.
   */
  public static PreparedKernels prepare(
      List<KernelVariant> variants, DeviceInfo device, Map<String, String> environment) {
    KernelCache cache = KernelCache.of(environment);
    Optional<Api> onlyApi = Assignment.api(environment);
    List<String> unfit = new ArrayList<>();
    for (KernelVariant variant : variants) {
      List<String> misses = new ArrayList<>(variant.misses(device));
      if (onlyApi.isPresent() && onlyApi.get() != variant.api()) {
        misses.add("is for " + variant.api() + ", but " + Assignment.API + " is " + onlyApi.get());
      }
      if (!misses.isEmpty()) {
        unfit.add(variant.name() + ": " + String.join("; ", misses));
        continue;
      }
      int index = device.support(variant.api()).orElseThrow().index();
      KernelCompiler compiler =
          new KernelCompiler(variant.api().name(), index, environment, GpuException::new);
      String key = compiler.key(variant.source(), variant.compilerOptions());
      boolean wasCached = cache.find(key).isPresent();
      try {
        compiler.compile(variant.source(), variant.compilerOptions());
      } catch (GpuException e) {
        throw new GpuException(
            "%s does not compile for %s. Correct the source.\n%s"
                .formatted(variant.name(), device.name(), e.getMessage()));
      }
      if (!wasCached && cache.find(key).isEmpty()) {
        throw new GpuException(
            "cannot store compiled kernels. Set "
                + Assignment.KERNEL_CACHE
                + " to a writable folder.");
      }
      cache.reserve(key);
      return new PreparedKernels(key, variant.name(), variant.api(), wasCached, unfit);
    }
    throw new GpuException(
        "no kernel variant fits %s. Add one that does.\n%s"
            .formatted(device.name(), String.join("\n", unfit)));
  }
}
