package org.jmpirun.launcher.gpus;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jmpirun.base.Plural;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.Device;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.GpuException;
import org.jmpirun.gpu.Inventory;
import org.jmpirun.gpu.health.MemoryTest;
import org.jmpirun.gpu.health.TestedMemory;
import org.jmpirun.tuning.file.Sizes;

/**
 * Tests every GPU of one host at once, and prints what happens for {@link MemoryCheck} to relay. It
 * exits with 0 whatever it finds, since a failed rank would end the other hosts' tests.
 */
public final class MemoryCheckMain {
  private static final long MEBIBYTE = 1 << 20;
  private static final long STAND_IN_BYTES = 16 * MEBIBYTE;

  /** Left free for the driver and the kernels. */
  private static final long RESERVE = 512 * MEBIBYTE;

  private final OptionalLong size;
  private final Map<String, String> environment;
  private final Consumer<String> out;

  MemoryCheckMain(OptionalLong size, Map<String, String> environment, Consumer<String> out) {
    this.size = size;
    this.environment = environment;
    this.out = out;
  }

  /** The only argument, which is optional, is the size to test on each device. */
  public static void main(String[] arguments) {
    Map<String, String> environment = ThisProcess.environment();
    OptionalLong size = arguments.length == 0 ? OptionalLong.empty() : Sizes.parse(arguments[0]);
    new MemoryCheckMain(size, environment, System.out::println)
        .check(
            new HostDevices(Inventory.discover(environment), PciGpu.on(Sysroot.LIVE), environment));
  }

  void check(HostDevices host) {
    for (PciGpu card : host.unseen()) {
      out.accept(
          host.isWithheld(card)
              ? MemoryVerdict.SKIPPED.about("GPU at " + card.address(), "this job may not use it")
              : MemoryVerdict.FAILED.about(
                  "GPU at " + card.address(), host.whyUnseen(card.vendor())));
    }
    List<DeviceInfo> devices = host.all();
    if (devices.isEmpty() && host.bus().isEmpty()) {
      out.accept(MemoryVerdict.FAILED.about("this host", host.whyNone()));
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      devices.forEach(device -> threads.execute(() -> out.accept(test(device))));
    }
  }

  private String test(DeviceInfo info) {
    Api api = Assignment.api(environment).orElse(info.apis().getFirst().api());
    try (Device device = Device.open(info, api, environment)) {
      TestedMemory memory = new TestedMemory(device, bytes(device));
      String amount = Sizes.format(memory.bytes());
      out.accept(info.label() + ": testing " + amount + " through " + api);
      return verdict(info, amount, runAll(info, memory));
    } catch (GpuException e) {
      return MemoryVerdict.FAILED.about(info.label(), e.getMessage());
    } catch (RuntimeException e) {
      return MemoryVerdict.FAILED.about(info.label(), e.toString());
    }
  }

  static String verdict(DeviceInfo info, String amount, long errors) {
    if (errors > 0) {
      return MemoryVerdict.FAILED.about(
          info.label(), Plural.of(errors, "wrong bit") + ". Take this device out of service.");
    }
    return info.isCpu()
        ? MemoryVerdict.STAND_IN.about(info.label(), "no errors in " + amount + " of host memory")
        : MemoryVerdict.PASSED.about(info.label(), "no errors in " + amount);
  }

  private long bytes(Device device) {
    long free = device.freeMemory();
    if (size.orElse(0) > free) {
      throw new GpuException(
          "only "
              + Sizes.format(free / MEBIBYTE * MEBIBYTE)
              + " is free. Lower --size, or end the programs that use the device.");
    }
    long most = Math.max(free / 2, Math.min(free / 100 * 95, free - RESERVE));
    return size.orElse(device.info().isCpu() ? STAND_IN_BYTES : most / MEBIBYTE * MEBIBYTE);
  }

  private long runAll(DeviceInfo info, TestedMemory memory) {
    SplittableRandom random = new SplittableRandom();
    List<MemoryTest> tests = List.of(MemoryTest.values());
    long total = 0;
    for (MemoryTest test : tests) {
      long passes = memory.passes();
      long start = System.nanoTime();
      long errors = test.run(memory, random);
      double speed =
          (double) memory.bytes() * (memory.passes() - passes) / (System.nanoTime() - start);
      out.accept(
          String.format(
              Locale.ROOT,
              "%s: %2d/%d %-36s %s%s",
              info.label(),
              tests.indexOf(test) + 1,
              tests.size(),
              test.title(),
              Plural.of(errors, "error"),
              test == MemoryTest.RANDOM_BLOCKS ? bandwidth(info, speed) : ""));
      total += errors;
    }
    return total;
  }

  private static String bandwidth(DeviceInfo info, double gigabytesPerSecond) {
    String share =
        info.nominalBandwidth().isPresent()
            ? ", "
                + Math.round(100 * gigabytesPerSecond / info.nominalBandwidth().getAsInt())
                + "% of nominal"
            : "";
    return String.format(
        Locale.ROOT, " (write and verify: %.1f GB/s%s)", gigabytesPerSecond, share);
  }
}
