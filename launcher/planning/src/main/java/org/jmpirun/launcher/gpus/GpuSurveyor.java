package org.jmpirun.launcher.gpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.RecordCodec;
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
      return failed("cannot survey the GPUs: " + IoFailures.reason(e) + ". Check TMPDIR.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed("the survey of the GPUs was interrupted.");
    }
  }

  private static Path kernelCache(Map<String, String> environment, Path jobFolder) {
    String named = environment.getOrDefault(Assignment.KERNEL_CACHE, "");
    if (!named.isBlank()) {
      return Path.of(named).toAbsolutePath();
    }
    Path usual = UserFolders.cache(environment).resolve("kernels");
    return usual.toFile().mkdirs() || Files.isWritable(usual)
        ? usual
        : jobFolder.resolve("kernels");
  }

  private static GpuSurvey probe(
      GpuRequest request, Sysroot sysroot, Map<String, String> variables, Path jobFolder)
      throws IOException, InterruptedException {
    Path question = jobFolder.resolve("gpu-request");
    Path answer = jobFolder.resolve("gpu-survey");
    Files.write(question, RecordCodec.encode(GpuRequest.class, request));
    List<String> arguments =
        List.of(question.toString(), answer.toString(), sysroot.root().toString());
    ProcessBuilder builder =
        ProbeJvm.builder(GpuProbeMain.class, arguments, variables)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    // The compiler's files then go with the job's, even after a crash.
    builder.command().add(1, "-Djava.io.tmpdir=" + jobFolder);
    Duration limit = request.kernels().isEmpty() ? LIMIT : LIMIT_WITH_KERNELS;
    Process child = builder.start();
    try {
      if (!child.waitFor(limit)) {
        return driverFailed("gave no answer within " + limit.toMinutes() + " minutes");
      }
    } finally {
      child.destroyForcibly();
    }
    return Files.exists(answer)
        ? RecordCodec.decode(GpuSurvey.class, Files.readAllBytes(answer))
        : driverFailed("crashed (exit code " + child.exitValue() + ")");
  }

  private static GpuSurvey driverFailed(String how) {
    return failed(
        "a GPU driver or its compiler " + how + ". Check it with nvidia-smi, rocm-smi or clinfo.");
  }

  private static GpuSurvey failed(String message) {
    return GpuSurvey.failed(ExitCode.LAUNCH_FAILED, message);
  }
}
