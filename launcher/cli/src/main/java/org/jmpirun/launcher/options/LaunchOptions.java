package org.jmpirun.launcher.options;

import java.util.List;

/**
 * All of jmpirun's options, from a table for each heading of the help. The other commands take some
 * of these groups too. Another launcher's spelling of an option is a row of {@code
 * compat.ForeignFlagTable} instead.
 */
public final class LaunchOptions {
  public static final List<OptionGroup> GROUPS =
      List.of(
          ClusterOptions.GROUP,
          PlacementOptions.GROUP,
          LibraryOptions.GROUP,
          TuningOptions.GROUP,
          GpuOptions.GROUP,
          ProgramOptions.GROUP,
          StreamOptions.GROUP,
          ReportOptions.GROUP,
          MpirunOptions.GROUP);

  public static final List<Option<?>> ALL = OptionGroup.optionsOf(GROUPS);

  private LaunchOptions() {}
}
