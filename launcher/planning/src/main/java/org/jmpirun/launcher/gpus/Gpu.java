package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.Optional;
import org.jmpirun.gpu.Vendor;
import org.jmpirun.gpu.kernels.PreparedKernels;

/**
 * A device that the job may use.
 *
 * @param id its name in {@code JMPIRUN_GPUS}
 * @param number its place among its vendor's cards on the PCI bus, as {@code nvidia-smi} counts
 * @param software the API that ranks will use, with its driver and libraries, in words
 * @param nearCpus the CPUs of its NUMA node; none if unknown
 */
public record Gpu(
    String id,
    int number,
    String name,
    Vendor vendor,
    boolean isCpu,
    String architecture,
    String software,
    List<Integer> nearCpus,
    Optional<PreparedKernels> kernels) {}
