package org.jmpirun.launcher.gpus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.gpu.Vendor;

/** The vendors' variables that hide devices from a process. */
final class VisibleDevices {
  private static final String CUDA = "CUDA_VISIBLE_DEVICES";
  private static final String ROCR = "ROCR_VISIBLE_DEVICES";
  private static final String LEVEL_ZERO = "ZE_AFFINITY_MASK";

  /**
   * On AMD these choose among the devices that {@link #ROCR} leaves; the first that is set wins.
   */
  private static final List<String> ABOVE_ROCR =
      List.of("HIP_VISIBLE_DEVICES", CUDA, "GPU_DEVICE_ORDINAL");

  private VisibleDevices() {}

  /** The variables that are set and bear on this vendor's devices. */
  static Map<String, String> inForce(Vendor vendor, Map<String, String> environment) {
    List<String> names =
        switch (vendor) {
          case NVIDIA -> List.of(CUDA);
          case AMD -> List.of(ROCR, ABOVE_ROCR.get(0), ABOVE_ROCR.get(1), ABOVE_ROCR.get(2));
          case INTEL -> List.of(LEVEL_ZERO);
          case OTHER -> List.of();
        };
    Map<String, String> masks = new TreeMap<>(environment);
    masks.keySet().retainAll(names);
    return masks;
  }

  static String describe(Map<String, String> masks) {
    return masks.entrySet().stream()
        .map(mask -> mask.getKey() + "=" + mask.getValue())
        .collect(Collectors.joining(" and "));
  }

  /**
   * Does to a vendor's cards what its driver would. An entry is an index or the start of an id, and
   * the first that matches nothing ends the list.
   */
  static List<Gpu> apply(List<Gpu> cards, Map<String, String> masks) {
    List<Gpu> visible = cards;
    for (String name : layers(cards.getFirst().vendor(), masks)) {
      List<Gpu> chosen = new ArrayList<>();
      for (String entry : entries(masks.getOrDefault(name, ""))) {
        int index = indexOf(entry, visible);
        if (index < 0 || index >= visible.size() || chosen.contains(visible.get(index))) {
          break;
        }
        chosen.add(visible.get(index));
      }
      visible = chosen;
    }
    return visible;
  }

  /**
   * The variables that leave a rank only its own devices.
   *
   * @param own indices into the survey's devices
   */
  static Map<String, String> isolating(List<Integer> own, GpuSurvey survey) {
    Gpu first = survey.gpus().getFirst();
    if (first.isCpu() || first.vendor() == Vendor.OTHER) {
      return Map.of();
    }
    List<String> layers = layers(first.vendor(), survey.masks());
    Map<String, String> variables = new TreeMap<>();
    if (first.vendor() == Vendor.AMD) {
      String all = join(IntStream.range(0, own.size()).mapToObj(String::valueOf).toList());
      ABOVE_ROCR.stream().filter(survey.masks()::containsKey).forEach(n -> variables.put(n, all));
    }
    variables.put(
        lowest(first.vendor()), join(own.stream().map(i -> entryOf(i, layers, survey)).toList()));
    return variables;
  }

  /** A UUID where there is one, since CUDA's indices depend on {@code CUDA_DEVICE_ORDER}. */
  private static String entryOf(int index, List<String> layers, GpuSurvey survey) {
    Gpu gpu = survey.gpus().get(index);
    if (gpu.id().startsWith("GPU-") || gpu.id().startsWith("MIG-")) {
      return gpu.id();
    }
    String entry = String.valueOf(index);
    for (String name : layers.reversed()) {
      List<String> entries = entries(survey.masks().getOrDefault(name, ""));
      int position = NumberUtils.toInt(entry, -1);
      entry = position >= 0 && position < entries.size() ? entries.get(position) : entry;
    }
    return entry;
  }

  /** The variables in force, in the order in which they act. */
  private static List<String> layers(Vendor vendor, Map<String, String> masks) {
    List<String> layers = new ArrayList<>(List.of(lowest(vendor)));
    if (vendor == Vendor.AMD) {
      ABOVE_ROCR.stream().filter(masks::containsKey).findFirst().ifPresent(layers::add);
    }
    return layers.stream().filter(masks::containsKey).toList();
  }

  private static String lowest(Vendor vendor) {
    return switch (vendor) {
      case AMD -> ROCR;
      case INTEL -> LEVEL_ZERO;
      default -> CUDA;
    };
  }

  private static int indexOf(String entry, List<Gpu> gpus) {
    int byId =
        IntStream.range(0, gpus.size())
            .filter(i -> entry.startsWith("GPU-") && gpus.get(i).id().startsWith(entry))
            .findFirst()
            .orElse(-1);
    return NumberUtils.toInt(entry, byId);
  }

  private static List<String> entries(String mask) {
    return Arrays.stream(mask.split(",", -1)).map(String::strip).toList();
  }

  private static String join(List<String> entries) {
    return String.join(",", entries);
  }
}
