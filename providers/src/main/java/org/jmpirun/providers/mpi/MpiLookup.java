package org.jmpirun.providers.mpi;

import java.util.List;
import java.util.Optional;
import org.jmpirun.providers.McaParameter;

/**
 * The outcome of looking for a host's MPI library.
 *
 * @param linked whether every native program is linked with it, so that no rank can use another
 * @param whyNone the cause and the cure where there is no installation, else empty
 * @param fileParameters what Open MPI's parameter files set, less what variables set
 * @param plugIns our folder of plug-ins, where the ranks may need one and it is built
 */
public record MpiLookup(
    Optional<MpiInstallation> installation,
    boolean linked,
    String whyNone,
    List<McaParameter> fileParameters,
    Optional<String> plugIns) {}
