package org.jmpirun.launcher.placement;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Spelling;
import org.jmpirun.launcher.topology.TopologyLevel;

/**
 * The value of {@code --bind-to}.
 *
 * @param level the kind of object that a rank gets whole, if it names one
 * @param count the n of Hydra's {@code OBJECT:n}
 * @param sets those of Hydra's {@code rr} and {@code user:}
 * @param ordered whether ranks take the cores of {@code --cpu-list} one each
 * @param report whether the user asks to see the result
 */
record BindTo(
    boolean pinned,
    Optional<TopologyLevel> level,
    OptionalInt count,
    Optional<CpuSets> sets,
    Optional<DeviceBinding> device,
    boolean ordered,
    boolean report) {
  /** The word that is left out before a colon, as in {@code :report}, asks for the default. */
  private static final List<String> NO_OBJECT =
      List.of("", "none", "cpu-list", "cpulist", "rr", "user");

  private static final String ACCEPTED =
      "core, hwthread, l3cache, numa, socket, none, cpu-list:ordered, rr, user:0+1,2-3 or a device"
          + " such as ib0 or gpu";

  /** Open MPI's. The first three describe what we do anyway. */
  private static final List<String> MODIFIERS =
      List.of("overload-allowed", "no-overload", "if-supported", "ordered", "report");

  static BindTo parse(String text) {
    PlacementValue value = new PlacementValue("--bind-to ", text, ACCEPTED);
    Optional<DeviceBinding> device = DeviceBinding.parse(value);
    if (device.isPresent()) {
      return new BindTo(
          true, Optional.empty(), OptionalInt.empty(), Optional.empty(), device, false, false);
    }
    List<String> words = new ArrayList<>(value.words());
    String object = PlacementValue.inFull(words.removeFirst(), "none");
    if (text.isBlank()) {
      throw value.refuse("the value is empty");
    }
    Optional<TopologyLevel> level =
        NO_OBJECT.contains(object) ? Optional.empty() : Optional.of(value.level(object));
    Optional<CpuSets> sets =
        switch (object) {
          case "rr" -> Optional.of(HydraBinding.byNumber());
          case "user" ->
              Optional.of(HydraBinding.listed(value, words.isEmpty() ? "" : words.removeFirst()));
          default -> Optional.empty();
        };
    OptionalInt count = OptionalInt.empty();
    Set<String> modifiers = new HashSet<>();
    for (String word : words) {
      if (level.isPresent() && StringUtils.isNumeric(word)) {
        count = OptionalInt.of(value.count(word));
      } else {
        for (String part : word.split(",", -1)) {
          modifiers.add(
              Spelling.unabbreviated(part, MODIFIERS).orElseThrow(() -> value.unknown(word)));
        }
      }
    }
    return new BindTo(
        !object.equals("none"),
        level,
        count,
        sets,
        Optional.empty(),
        modifiers.contains("ordered"),
        modifiers.contains("report"));
  }

  /** Whether it says where ranks lie, beyond its modifiers. */
  boolean decides() {
    return !pinned || level.isPresent() || sets.isPresent() || device.isPresent();
  }

  /** A count of cores or hardware threads is the rank's width. */
  OptionalInt width() {
    return level.filter(l -> l.compareTo(TopologyLevel.CORE) <= 0).isPresent()
        ? count
        : OptionalInt.empty();
  }
}
