package org.jmpirun.base;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds programs as a shell does.
 *
 * @param folders separated by colons; an empty one is the working folder
 */
public record SearchPath(String folders, Path workingFolder) {

  public static SearchPath of(Map<String, String> environment, Path workingFolder) {
    return new SearchPath(environment.getOrDefault("PATH", "/usr/bin:/bin"), workingFolder);
  }

  /** This path, searched after some other folders, of which there may be none. */
  public SearchPath after(String first) {
    return first.isEmpty() ? this : new SearchPath(first + ":" + folders, workingFolder);
  }

  public static boolean isRunnable(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  public Optional<Path> find(String program) {
    return candidates(program).stream().filter(SearchPath::isRunnable).findFirst();
  }

  /** Where the program might be, best first. A name with a slash is not searched for. */
  public List<Path> candidates(String program) {
    List<Path> candidates = new ArrayList<>();
    for (String folder : (program.contains("/") ? "" : folders).split(":", -1)) {
      candidates.add(workingFolder.resolve(RawPaths.of(folder)).resolve(RawPaths.of(program)));
    }
    return candidates;
  }
}
