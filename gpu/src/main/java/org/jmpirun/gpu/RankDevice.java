package org.jmpirun.gpu;

import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jmpirun.gpu.ffi.HostName;

/**
 * What a rank tells the others when a communicator is made.
 *
 * @param card the PCI address, which the slices of one card share, and by which NCCL tells GPUs
 *     apart
 */
record RankDevice(
    String host,
    String device,
    String card,
    Api api,
    boolean canCompile,
    Optional<Backend> demanded,
    String tuning) {

  /** Ranks compare this first: everything else that they exchange may differ between releases. */
  static final String RELEASE =
      Optional.ofNullable(RankDevice.class.getModule().getDescriptor())
          .flatMap(ModuleDescriptor::rawVersion)
          .orElse(
              Objects.requireNonNullElse(
                  RankDevice.class.getPackage().getImplementationVersion(), "unpackaged"));

  static RankDevice local(Device device, Optional<Backend> demanded, String tuning) {
    DeviceInfo info = device.info();
    boolean canCompile = device.support().compiler().isPresent();
    return new RankDevice(
        HostName.get(),
        info.id(),
        info.pciAddress().orElse(info.id()),
        device.api(),
        canCompile,
        demanded,
        tuning);
  }

  static RankDevice parse(String text) {
    List<String> fields = List.of(text.split("\n", 7));
    return new RankDevice(
        fields.get(0),
        fields.get(1),
        fields.get(2),
        Api.valueOf(fields.get(3)),
        Boolean.parseBoolean(fields.get(4)),
        Optional.of(fields.get(5)).filter(name -> !name.isEmpty()).map(Backend::valueOf),
        fields.get(6));
  }

  String text() {
    String backend = demanded.map(Backend::name).orElse("");
    return String.join(
        "\n", host, device, card, api.name(), Boolean.toString(canCompile), backend, tuning);
  }
}
