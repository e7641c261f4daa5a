package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.MpirunOptions.DEFAULT_SLOTS;
import static org.jmpirun.launcher.options.MpirunOptions.UNIVERSE_SIZE;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jmpirun.launcher.model.Limits;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.options.ValueType;
import org.jmpirun.launcher.plan.SlotRequest;
import org.jmpirun.launcher.scheduler.Allocation;
import org.jmpirun.launcher.topology.TopologyLevel;

/** Reads the options that count slots, and say how many processes a job may grow to. */
final class SlotOptions {
  private SlotOptions() {}

  static SlotRequest request(Settings settings) {
    Optional<Setting> universe = settings.setting(UNIVERSE_SIZE);
    return new SlotRequest(
        settings
            .setting(DEFAULT_SLOTS)
            .filter(slots -> count(slots).isEmpty())
            .flatMap(SlotOptions::unit),
        universe.map(SlotOptions::universeSize).orElse(OptionalInt.empty()),
        universe.isPresent());
  }

  /** Gives a number in {@code --default-slots} to the hosts without a count. */
  static Allocation counted(Allocation allocation, Settings settings) {
    OptionalInt slots =
        settings.setting(DEFAULT_SLOTS).map(SlotOptions::count).orElse(OptionalInt.empty());
    return slots.isEmpty()
        ? allocation
        : allocation.withHosts(
            allocation.hosts().stream()
                .map(host -> host.slots().isEmpty() ? host.withSlots(slots) : host)
                .toList());
  }

  private static OptionalInt count(Setting slots) {
    String text = slots.text().strip();
    if (text.equalsIgnoreCase("none")) {
      return OptionalInt.of(1);
    }
    return StringUtils.isNumeric(text)
        ? OptionalInt.of(ValueType.between(1, Limits.MAX_RANKS).read(slots))
        : OptionalInt.empty();
  }

  private static Optional<TopologyLevel> unit(Setting slots) {
    String object = StringUtils.stripEnd(slots.text().strip().toLowerCase(Locale.ROOT), "s");
    TopologyLevel level =
        TopologyLevel.named(object)
            .orElseThrow(() -> slots.refusal("a number, cores, hwthreads, numas or sockets"));
    return Optional.of(level).filter(_ -> level != TopologyLevel.CORE);
  }

  private static OptionalInt universeSize(Setting size) {
    String text = size.text().strip().toLowerCase(Locale.ROOT);
    int number = NumberUtils.toInt(text, 0);
    if (number < 1 && !text.equals("system") && !text.equals("infinite")) {
      throw size.refusal("a number of processes, system or infinite");
    }
    return text.equals("system")
        ? OptionalInt.empty()
        : OptionalInt.of(number > 0 ? number : SlotRequest.INFINITE);
  }
}
