package org.jmpirun.launcher.survey;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.base.Installation;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.launcher.gpus.GpuSurveyor;
import org.jmpirun.launcher.gpus.GrantedGpus;
import org.jmpirun.launcher.topology.TopologySurveyor;
import org.jmpirun.providers.fabric.FabricSurveyor;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiLookup;
import org.jmpirun.tuning.cpu.CpuIdentity;

/** Looks at the host that it runs on. */
public final class HostSurveyor {
  private HostSurveyor() {}

  public static HostSurvey survey(SurveyRequest request, Path jobFolder) {
    Map<String, String> environment = new HashMap<>(ThisProcess.environment());
    environment.putAll(request.environment());
    Sysroot sysroot = request.sysroot().map(Path::of).map(Sysroot::new).orElse(Sysroot.LIVE);
    ProgramFinder finder = new ProgramFinder(environment, Path.of("").toAbsolutePath());
    Jvm jvm = request.jvm().map(finder::jvm).orElseGet(Jvm::own);
    List<ProgramSurvey> programs =
        request.programs().stream().map(p -> ProgramFinder.survey(p, environment, jvm)).toList();
    MpiLookup mpi = MpiFinder.find(request.mpi(), executables(programs), environment);
    return new HostSurvey(
        jobFolder.toString(),
        CpuIdentity.of(sysroot),
        request.devices()
            ? TopologySurveyor.surveyWithDevices(sysroot, environment)
            : TopologySurveyor.survey(sysroot, environment),
        firstNumber(sysroot.field("proc/meminfo", "MemTotal:")) * 1024,
        firstNumber(sysroot.field("proc/self/limits", "Max address space")),
        mpi,
        FabricSurveyor.survey(
            request.provider(), request.severalHosts(), mpi.installation(), environment, sysroot),
        jvm,
        Installation.current().rankJars().stream().map(Path::toString).toList(),
        programs,
        request.files().stream().filter(file -> !file.isSeenHere()).map(FileStamp::path).toList(),
        GrantedGpus.masks(ThisProcess.environment(), request.environment()),
        request.gpus().map(gpus -> GpuSurveyor.survey(gpus, sysroot, environment, jobFolder)),
        request.inventory()
            ? Optional.of(HostInventory.take(request, programs, mpi, environment))
            : Optional.empty());
  }

  private static List<Path> executables(List<ProgramSurvey> programs) {
    List<Path> executables = new ArrayList<>();
    for (ProgramSurvey program : programs) {
      if (program instanceof ProgramSurvey.Found found) {
        found
            .innermost()
            .map(RawPaths::of)
            .map(RawPaths::viaWorkingFolder)
            .ifPresent(executables::add);
      }
    }
    return executables;
  }

  /** 0 where the host doesn't tell, or says "unlimited". */
  private static long firstNumber(Optional<String> field) {
    return NumberUtils.toLong(StringUtils.substringBefore(field.orElse(""), ' '), 0);
  }
}
