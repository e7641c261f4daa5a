package org.jmpirun.providers.mpi;

import java.util.Optional;

/**
 * The outcome of looking for a host's MPI library.
 *
 * @param linked whether every native program is linked with it, so that no rank can use another
 * @param whyNone the cause and the cure where there is no installation, else empty
 */
public record MpiLookup(Optional<MpiInstallation> installation, boolean linked, String whyNone) {}
