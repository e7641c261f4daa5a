package org.jmpirun.gpu.ffi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jmpirun.gpu.ffi.KernelParameter.Kind;

/** Builds OpenCL programs, from source and from binaries. */
record OpenClCompiler(OpenCl cl, long context, long device) {
  private static final int BINARY_SIZES = 0x1165;
  private static final int BINARIES = 0x1166;
  private static final int KERNEL_NAMES = 0x1168;
  private static final int BUILD_LOG = 0x1183;
  private static final int ARGUMENT_COUNT = 0x1191;
  private static final int ADDRESS_SPACE = 0x1196;
  private static final int TYPE_NAME = 0x1198;
  private static final int LOCAL_SPACE = 0x119C;
  private static final int PRIVATE_SPACE = 0x119E;

  KernelBinary compile(Path source, List<String> options) {
    List<String> all = new ArrayList<>(options);
    all.add("-cl-kernel-arg-info");
    if (options.stream().noneMatch(option -> option.startsWith("-cl-std="))) {
      all.add("-cl-std=CL1.2"); // The compilers' defaults differ.
    }
    try (CallMemory scratch = new CallMemory()) {
      long texts = scratch.ofStrings(List.of("#include \"" + source + "\"\n"));
      long program = cl.create("clCreateProgramWithSource", context, 1, texts, 0);
      try {
        build(program, String.join(" ", all));
        return new KernelBinary(OpenClDriver.API, code(program), signatures(program));
      } finally {
        cl.call("clReleaseProgram", program);
      }
    }
  }

  long load(KernelBinary binary) {
    try (CallMemory scratch = new CallMemory()) {
      long sizes = scratch.ofLongs(binary.code().length);
      long codes = scratch.ofLongs(scratch.of(binary.code()));
      long program =
          cl.create(
              "clCreateProgramWithBinary", context, 1, scratch.ofLongs(device), sizes, codes, 0);
      build(program, "");
      return program;
    }
  }

  List<String> kernelNames(long program) {
    return Arrays.stream(cl.text("clGetProgramInfo", program, KERNEL_NAMES).split(";"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  long createKernel(long program, String name) {
    try (CallMemory scratch = new CallMemory()) {
      return cl.create("clCreateKernel", program, scratch.of(name));
    }
  }

  private void build(long program, String options) {
    try (CallMemory scratch = new CallMemory()) {
      int status = cl.library().status("clBuildProgram", program, 0, 0, scratch.of(options), 0, 0);
      String log = status == 0 ? "" : cl.text("clGetProgramBuildInfo", program, device, BUILD_LOG);
      if (!log.isEmpty()) {
        // PoCL names its own copy of the text at random, which would make equal logs differ.
        throw cl.library().failure(log.replaceAll("\\S*/tempfile[-_]\\S*\\.cl", "<end of source>"));
      }
      cl.check("clBuildProgram", status);
    }
  }

  private byte[] code(long program) {
    long size = cl.number("clGetProgramInfo", program, BINARY_SIZES);
    try (CallMemory scratch = new CallMemory()) {
      return CallMemory.bytes(
          size,
          out ->
              cl.call("clGetProgramInfo", program, BINARIES, Long.BYTES, scratch.ofLongs(out), 0));
    }
  }

  /** Only a program built from source need tell these, so they are kept beside its binary. */
  private Map<String, List<KernelParameter>> signatures(long program) {
    Map<String, List<KernelParameter>> signatures = new HashMap<>();
    for (String name : kernelNames(program)) {
      long kernel = createKernel(program, name);
      long count = cl.number("clGetKernelInfo", kernel, ARGUMENT_COUNT);
      signatures.put(name, LongStream.range(0, count).mapToObj(i -> parameter(kernel, i)).toList());
      cl.call("clReleaseKernel", kernel);
    }
    return signatures;
  }

  private KernelParameter parameter(long kernel, long index) {
    long space = cl.number("clGetKernelArgInfo", kernel, index, ADDRESS_SPACE);
    String type = cl.text("clGetKernelArgInfo", kernel, index, TYPE_NAME);
    if (space == LOCAL_SPACE) {
      return new KernelParameter(Kind.LOCAL_MEMORY, 0);
    }
    return switch (type) {
      case "char", "uchar" -> new KernelParameter(Kind.INTEGER, 1);
      case "short", "ushort" -> new KernelParameter(Kind.INTEGER, 2);
      case "int", "uint" -> new KernelParameter(Kind.INTEGER, 4);
      case "long", "ulong" -> new KernelParameter(Kind.INTEGER, 8);
      case "float" -> new KernelParameter(Kind.FLOATING, 4);
      case "double" -> new KernelParameter(Kind.FLOATING, 8);
      case "float*" -> new KernelParameter(Kind.FLOATING_BUFFER, 4);
      case "double*" -> new KernelParameter(Kind.FLOATING_BUFFER, 8);
      default -> new KernelParameter(space == PRIVATE_SPACE ? Kind.OPAQUE : Kind.BUFFER, 0);
    };
  }
}
