package org.jmpirun.gpu.ffi;

import java.util.List;
import java.util.Map;

/** Compiled kernels, with the parameters of each where the compiler tells them. */
@SuppressWarnings("ArrayRecordComponent")
public record KernelBinary(
    String api, byte[] code, Map<String, List<KernelParameter>> signatures) {}
