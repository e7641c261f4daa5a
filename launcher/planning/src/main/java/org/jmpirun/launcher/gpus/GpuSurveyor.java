package org.jmpirun.launcher.gpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.UserFolders;
import org.jmpirun.gpu.Assignment;

/** Surveys a host's GPUs and compiles the job's kernels there, through {@link GpuProbeMain}. */
public final class GpuSurveyor {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final Duration LIMIT_WITH_KERNELS = Duration.ofMinutes(30);

  private GpuSurveyor() {}

  /** The environment is the one that ranks will have, so that the drivers show the same devices. */
  public static GpuSurvey survey(
      GpuRequest request, Sysroot sysroot, Map<String, String> environment, Path jobFolder) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put(Assignment.KERNEL_CACHE, kernelCache(environment, jobFolder).toString());
    List<PciGpu> saved = sysroot.isLive() ? List.of() : PciGpu.on(sysroot);
    if (!saved.isEmpty()) {
      return SavedGpus.survey(saved, sysroot, variables);
    }
    try {
      return probe(request, sysroot, variables, jobFolder);
    } catch (IOException e) {
      return failed(
          "cannot survey the GPUs: " + IoFailures.reason(e) + ". Check that Java can start there.");
    }
  }

  private static Path kernelCache(Map<String, String> environment, Path jobFolder) {
    String named = environment.getOrDefault(Assignment.KERNEL_CACHE, "");
    if (!named.isBlank()) {
      return Path.of(named).toAbsolutePath();
    }
    Path usual = UserFolders.cache(environment).resolve("kernels");
    boolean isUtf8 = usual.toString().equals(RawPaths.text(usual));
    return isUtf8 && (usual.toFile().mkdirs() || Files.isWritable(usual))
        ? usual
        : jobFolder.resolve("kernels");
  }

  private static GpuSurvey probe(
      GpuRequest request, Sysroot sysroot, Map<String, String> variables, Path jobFolder)
      throws IOException {
    Duration limit = request.kernels().isEmpty() ? LIMIT : LIMIT_WITH_KERNELS;
    // The compiler's files then go with the job's, even after a crash.
    String scratch = "-Djava.io.tmpdir=" + jobFolder;
    ProbeJvm.Reply<GpuSurvey> reply =
        GpuProbeMain.PROBE.ask(
            new GpuProbeMain.Question(request, sysroot.root().toString()),
            variables,
            limit,
            scratch);
    OptionalInt exitCode = reply.run().exitCode();
    return reply
        .answer()
        .orElseGet(
            () ->
                driverFailed(
                    exitCode.isEmpty()
                        ? "gave no answer within " + limit.toMinutes() + " minutes"
                        : "crashed (exit code " + exitCode.getAsInt() + ")"));
  }

  private static GpuSurvey driverFailed(String how) {
    return failed(
        "a GPU driver or its compiler " + how + ". Check it with nvidia-smi, rocm-smi or clinfo.");
  }

  private static GpuSurvey failed(String message) {
    return GpuSurvey.failed(ExitCode.LAUNCH_FAILED, message);
  }
}
