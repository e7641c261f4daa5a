package org.jmpirun.launcher.options;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What {@code --with-ft ulfm} sets for Open MPI. */
final class UlfmParameters {
  private UlfmParameters() {}

  static boolean isOn(Setting setting) {
    return switch (setting.text().toLowerCase(Locale.ROOT)) {
      case "ulfm", "mpi" -> true;
      case "no" -> false;
      default -> throw setting.refusal("ulfm");
    };
  }

  /** Open MPI 5.0 crashes where han builds its own communicators after a failure. */
  static List<Setting> settings() {
    return Stream.of(
            "mpi_ft_enable=true", "btl_base_warn_peer_error=false", "coll=^han,hcoll,portals4")
        .map(parameter -> Setting.of(LibraryOptions.MCA, parameter))
        .toList();
  }
}
