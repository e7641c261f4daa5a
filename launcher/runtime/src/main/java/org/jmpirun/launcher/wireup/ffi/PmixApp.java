package org.jmpirun.launcher.wireup.ffi;

import java.util.List;

/**
 * One program of a spawn request.
 *
 * @param arguments the program's name first
 * @param environment entries of the form NAME=VALUE
 */
public record PmixApp(
    String command,
    List<String> arguments,
    List<String> environment,
    String workingFolder,
    int ranks,
    List<PmixInfo> infos) {}
