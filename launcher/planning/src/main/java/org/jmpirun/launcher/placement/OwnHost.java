package org.jmpirun.launcher.placement;

/**
 * The launcher's own host in a list that Open MPI would take too, which it may move to the front.
 *
 * @param index its place in the allocation
 * @param inDefaultFile whether the list is the default host file
 */
public record OwnHost(int index, boolean inDefaultFile) {
  boolean leads(LauncherStyle style) {
    return style == LauncherStyle.OPEN_MPI_4
        || (style == LauncherStyle.OPEN_MPI_5 && inDefaultFile);
  }
}
