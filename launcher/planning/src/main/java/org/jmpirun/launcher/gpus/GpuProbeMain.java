package org.jmpirun.launcher.gpus;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jmpirun.base.ExitCode;
import org.jmpirun.base.ProbeJvm;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.ApiSupport;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.Inventory;
import org.jmpirun.gpu.kernels.PreparedKernels;
import org.jmpirun.gpu.kernels.VariantChooser;

/**
 * Asks the drivers for the devices, and compiles the job's kernels for them. It is a process of its
 * own because drivers take over the JVM's signal handlers, and may crash or hang.
 */
public final class GpuProbeMain {
  static final ProbeJvm<Question, GpuSurvey> PROBE =
      new ProbeJvm<>(GpuProbeMain.class, Question.class, GpuSurvey.class);

  /** The sysroot is the folder that holds the {@code /sys} to look in. */
  record Question(GpuRequest request, String sysroot) {}

  private final GpuRequest request;
  private final Map<String, String> environment;

  private GpuProbeMain(GpuRequest request, Map<String, String> environment) {
    this.request = request;
    this.environment = environment;
  }

  public static void main(String[] arguments) throws IOException {
    PROBE.serve(
        question ->
            new GpuProbeMain(question.request, ThisProcess.environment())
                .survey(new Sysroot(Path.of(question.sysroot))));
  }

  private GpuSurvey survey(Sysroot sysroot) {
    try {
      List<PciGpu> bus = PciGpu.on(sysroot);
      List<DeviceInfo> devices =
          new HostDevices(Inventory.discover(environment), bus, environment).forRanks();
      List<Gpu> gpus = new ArrayList<>();
      for (DeviceInfo device : devices) {
        gpus.add(prepare(device, gpus.size(), PciGpu.at(device.pciAddress(), bus)));
      }
      return GpuSurvey.of(gpus, environment);
    } catch (Refusal refusal) {
      return GpuSurvey.failed(refusal.exitCode(), refusal.getMessage());
    } catch (GpuException badKernelsOrVariable) {
      return GpuSurvey.failed(ExitCode.BAD_INPUT, badKernelsOrVariable.getMessage());
    }
  }

  private Gpu prepare(DeviceInfo device, int index, Optional<PciGpu> card) {
    Optional<PreparedKernels> kernels =
        Optional.of(request.kernels())
            .filter(variants -> !variants.isEmpty())
            .map(variants -> VariantChooser.prepare(variants, device, environment));
    Api api =
        kernels
            .map(PreparedKernels::api)
            .or(() -> Assignment.api(environment))
            .orElse(device.apis().getFirst().api());
    return new Gpu(
        device.id(),
        card.map(PciGpu::number).orElse(index),
        device.name(),
        device.vendor(),
        device.isCpu(),
        device.architecture(),
        software(device.support(api).orElseThrow()),
        card.map(PciGpu::nearCpus).orElse(List.of()),
        kernels);
  }

  private String software(ApiSupport support) {
    StringJoiner text = new StringJoiner(", ");
    text.add(support.api() + " driver " + support.driver());
    support.compiler().ifPresent(text::add);
    if (request.namesLibraries()) {
      Inventory.collectiveLibrary(support.api()).ifPresent(text::add);
    }
    return text.toString();
  }
}
