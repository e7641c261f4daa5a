package org.jmpirun.launcher.survey;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.SearchPath;
import org.jmpirun.providers.mpi.MpiFinder;
import org.jmpirun.providers.mpi.MpiInstallation;

/** Finds a job's MPI library on the head, where its own launcher would have read its files. */
public final class HeadLibrary {
  private HeadLibrary() {}

  /**
   * Empty where there is none. The survey reports whatever is wrong.
   *
   * @param option the value of {@code --mpi}
   * @param words the first program's command; may be empty
   */
  public static Optional<MpiInstallation> find(
      Optional<String> option,
      List<String> words,
      Optional<String> workingFolder,
      Optional<String> searchPath,
      Map<String, String> environment) {
    try {
      Path folder = RawPaths.workingFolder().resolve(RawPaths.of(workingFolder.orElse("")));
      SearchPath path = SearchPath.of(environment, folder).after(searchPath.orElse(""));
      List<Path> programs =
          words.stream()
              .limit(1)
              .map(name -> path.find(name).orElse(folder.resolve(RawPaths.of(name))))
              .map(file -> Wrappers.innermost(file, words, path))
              .map(RawPaths::viaWorkingFolder)
              .toList();
      return MpiFinder.find(option, programs, environment).installation();
    } catch (Refusal | InvalidPathException unknown) {
      return Optional.empty();
    }
  }
}
