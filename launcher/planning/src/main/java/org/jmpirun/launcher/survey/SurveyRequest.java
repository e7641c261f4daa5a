package org.jmpirun.launcher.survey;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.gpus.GpuRequest;
import org.jmpirun.providers.ProviderRequest;

/**
 * What the head wants to know about every host.
 *
 * @param environment the user's variables, which ranks get on top of the host's own
 * @param sysroot a saved copy of {@code /proc} and {@code /sys} to survey instead of the host's
 * @param mpi the value of {@code --mpi}
 * @param jvm the value of {@code --java}
 * @param files the head's files that ranks need
 * @param devices whether the topology is to say where devices and memory lie
 * @param inventory whether to take a {@link HostInventory} too
 */
public record SurveyRequest(
    Map<String, String> environment,
    Optional<String> sysroot,
    Optional<String> mpi,
    Optional<String> jvm,
    ProviderRequest provider,
    boolean severalHosts,
    List<ProgramQuery> programs,
    List<FileStamp> files,
    Optional<GpuRequest> gpus,
    TemporaryFolders temporaryFolders,
    boolean devices,
    boolean inventory) {

  public SurveyRequest withInventory() {
    return new SurveyRequest(
        environment,
        sysroot,
        mpi,
        jvm,
        provider,
        severalHosts,
        programs,
        files,
        gpus,
        temporaryFolders,
        devices,
        true);
  }
}
