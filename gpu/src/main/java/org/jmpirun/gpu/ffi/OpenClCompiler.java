package org.jmpirun.gpu.ffi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds OpenCL programs, from source and from binaries. */
record OpenClCompiler(OpenCl cl, long context, long device) {
  private static final int BINARY_SIZES = 0x1165;
  private static final int BINARIES = 0x1166;
  private static final int KERNEL_NAMES = 0x1168;
  private static final int BUILD_LOG = 0x1183;

  KernelBinary compile(Path source, List<String> options) {
    List<String> all = new ArrayList<>(options);
    all.add("-cl-kernel-arg-info");
    if (options.stream().noneMatch(option -> option.startsWith("-cl-std="))) {
      all.add("-cl-std=CL1.2"); // The compilers' defaults differ.
    }
    String text = "#include \"" + source + "\"\n";
    String words = String.join(" ", all);
    long program = createProgram(text);
    try {
      build(program, words);
      return new KernelBinary(
          OpenClDriver.API, code(program), new OpenClSignatures(this, text, words).of(program));
    } finally {
      cl.call("clReleaseProgram", program);
    }
  }

  long createProgram(String text) {
    try (CallMemory scratch = new CallMemory()) {
      return cl.create(
          "clCreateProgramWithSource", context, 1, scratch.ofStrings(List.of(text)), 0);
    }
  }

  /** Returns OpenCL's status. */
  int tryToBuild(long program, String options) {
    try (CallMemory scratch = new CallMemory()) {
      return cl.library().status("clBuildProgram", program, 0, 0, scratch.of(options), 0, 0);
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
    int status = tryToBuild(program, options);
    String log = status == 0 ? "" : cl.text("clGetProgramBuildInfo", program, device, BUILD_LOG);
    if (!log.isEmpty()) {
      // PoCL names its own copy of the text at random, which would make equal logs differ.
      throw cl.library().failure(log.replaceAll("\\S*/tempfile[-_]\\S*\\.cl", "<end of source>"));
    }
    cl.check("clBuildProgram", status);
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
}
