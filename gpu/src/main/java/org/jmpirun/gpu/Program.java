package org.jmpirun.gpu;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jmpirun.gpu.ffi.DriverContext;
import org.jmpirun.gpu.ffi.KernelBinary;

/** Compiled kernels, loaded on a device. */
public final class Program implements AutoCloseable {
  private final Device device;
  private final KernelBinary binary;
  private final DriverContext context;
  private final long module;
  private final OpenResources.Lease lease;
  private final Map<String, Long> functions = new HashMap<>();

  Program(Device device, KernelBinary binary) {
    this.device = device;
    this.binary = binary;
    context = device.context();
    module = context.load(binary);
    lease = device.resources().add("program", () -> context.unload(module, functions.values()));
  }

  /** Empty under HIP, which does not list them. */
  public SortedSet<String> kernelNames() {
    return new TreeSet<>(binary.signatures().keySet());
  }

  public synchronized Kernel kernel(String name) {
    lease.requireOpen();
    long function =
        functions.computeIfAbsent(
            name, _ -> context.function(module, name).orElseThrow(() -> unknown(name)));
    return new Kernel(
        this,
        name,
        function,
        context.largestGroup(function),
        Optional.ofNullable(binary.signatures().get(name)));
  }

  @Override
  public void close() {
    lease.end();
  }

  Device device() {
    lease.requireOpen();
    return device;
  }

  private IllegalArgumentException unknown(String name) {
    boolean mangled = kernelNames().stream().anyMatch(n -> n.startsWith("_Z") && n.contains(name));
    return new IllegalArgumentException(
        "no kernel '%s' on %s. %s"
            .formatted(
                name,
                context.place(),
                mangled ? "Declare it extern \"C\"." : "Use one of " + kernelNames() + "."));
  }
}
