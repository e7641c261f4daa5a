package org.jmpirun.tuning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jmpirun.base.Installation;
import org.jmpirun.base.UserFolders;
import org.jmpirun.tuning.safety.Assumption;

/**
 * What the user asked of tuning.
 *
 * @param file this file and no other
 * @param namedFolders searched first, in order
 * @param platform the CPU to assume
 * @param disabled use the library's defaults, whatever else is set
 * @param assumptions what the user promises about the program
 */
public record TuningRequest(
    Optional<Path> file,
    List<Path> namedFolders,
    Path userFolder,
    Path shippedFolder,
    Optional<String> platform,
    boolean disabled,
    Set<Assumption> assumptions) {

  /**
   * Makes the paths absolute and adds the standard folders.
   *
   * @param folderLists each {@code --tuning-dir} or {@code JMPIRUN_TUNING_PATH}, split at colons
   */
  public static TuningRequest of(
      Optional<String> file,
      List<String> folderLists,
      Optional<String> platform,
      boolean disabled,
      Map<String, String> environment,
      Installation installation) {
    return new TuningRequest(
        file.map(TuningRequest::absolute),
        folderLists.stream()
            .flatMap(list -> List.of(list.split(":", -1)).stream())
            .filter(folder -> !folder.isEmpty())
            .map(TuningRequest::absolute)
            .toList(),
        UserFolders.config(environment),
        installation.etc(),
        platform,
        disabled,
        Set.of());
  }

  public TuningRequest assuming(Set<Assumption> promised) {
    return new TuningRequest(
        file, namedFolders, userFolder, shippedFolder, platform, disabled, promised);
  }

  /** Every folder to search, in order. */
  public List<Path> folders() {
    List<Path> folders = new ArrayList<>(namedFolders);
    folders.addAll(List.of(userFolder, shippedFolder));
    return folders.stream().distinct().toList();
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize();
  }
}
