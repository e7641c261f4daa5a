package org.jmpirun.launcher.gpus;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jmpirun.base.Refusal;
import org.jmpirun.gpu.Api;
import org.jmpirun.gpu.Assignment;
import org.jmpirun.gpu.DeviceInfo;
import org.jmpirun.gpu.Inventory;
import org.jmpirun.gpu.Vendor;

/** Holds what a host's drivers show against what its PCI bus has. Messages don't name the host. */
record HostDevices(Inventory inventory, List<PciGpu> bus, Map<String, String> environment) {

  /** The GPUs of every vendor, or the OpenCL CPU devices if the host has no GPU at all. */
  List<DeviceInfo> all() {
    Optional<Api> api = Assignment.api(environment);
    boolean hasGpu = !bus.isEmpty() || inventory.devices().stream().anyMatch(d -> !d.isCpu());
    return inventory.devices().stream()
        .filter(device -> device.isCpu() != hasGpu)
        .filter(device -> api.isEmpty() || device.support(api.get()).isPresent())
        .toList();
  }

  /**
   * The devices for ranks: those of one vendor, so that a card beats integrated graphics.
   *
   * @throws Refusal if there are none
   */
  List<DeviceInfo> forRanks() {
    List<DeviceInfo> all = all();
    Optional<Vendor> shown = all.stream().map(DeviceInfo::vendor).min(Comparator.naturalOrder());
    Optional<Vendor> fitted = bus.stream().map(PciGpu::vendor).min(Comparator.naturalOrder());
    if (fitted.isPresent() && (shown.isEmpty() || fitted.get().compareTo(shown.get()) < 0)) {
      throw Refusal.cannotLaunch(whyUnseen(fitted.get()));
    }
    Vendor vendor = shown.orElseThrow(() -> Refusal.cannotLaunch(whyNone()));
    // PoCL gives each of its devices another vendor id.
    return all.stream().filter(device -> device.isCpu() || device.vendor() == vendor).toList();
  }

  /** The cards on the bus that no driver shows. */
  List<PciGpu> unseen() {
    List<DeviceInfo> all = all();
    // A driver that tells no addresses may be showing any of its vendor's cards.
    return bus.stream()
        .filter(
            card ->
                all.stream()
                    .filter(device -> device.vendor() == card.vendor())
                    .noneMatch(
                        device ->
                            device.pciAddress().orElse(card.address()).equals(card.address())))
        .toList();
  }

  /** Whether an unseen card is merely kept from us, by a mask or a container, and not dead. */
  boolean isWithheld(PciGpu card) {
    boolean masked =
        !VisibleDevices.inForce(card.vendor(), environment).isEmpty()
            || environment.containsKey("NVIDIA_VISIBLE_DEVICES");
    return masked
        && card.bound()
        && all().stream().anyMatch(device -> device.vendor() == card.vendor());
  }

  String whyUnseen(Vendor vendor) {
    List<String> addresses =
        unseen().stream().filter(card -> card.vendor() == vendor).map(PciGpu::address).toList();
    Map<String, String> masks = VisibleDevices.inForce(vendor, environment);
    return "no driver shows the "
        + vendor
        + " GPU at "
        + String.join(", ", addresses)
        + problems()
        + ". "
        + (masks.isEmpty()
            ? "Install or repair its driver."
            : "Check " + VisibleDevices.describe(masks) + ", or repair the driver.");
  }

  String whyNone() {
    return "there is no GPU, and no OpenCL device to stand in for one"
        + problems()
        + ". Use hosts with GPUs, or install an OpenCL driver such as PoCL.";
  }

  private String problems() {
    Optional<String> choice = Assignment.api(environment).map(api -> Assignment.API + " is " + api);
    String reasons =
        Stream.concat(
                choice.stream(),
                inventory.problems().entrySet().stream().map(e -> e.getKey() + ": " + e.getValue()))
            .collect(Collectors.joining("; "));
    return reasons.isEmpty() ? "" : " (" + reasons + ")";
  }
}
