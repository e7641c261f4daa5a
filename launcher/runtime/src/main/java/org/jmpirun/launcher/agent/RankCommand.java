package org.jmpirun.launcher.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.SearchPath;
import org.jmpirun.launcher.model.RankId;

/**
 * A rank that is ready to start.
 *
 * @param environment all of it but the wire-up's variables, which are still to be added
 */
record RankCommand(
    RankId id,
    String executable,
    List<String> arguments,
    String workingFolder,
    Map<String, String> environment,
    List<Integer> cpus) {

  /** This command as the arguments of another, which may have no words. */
  RankCommand under(List<String> wrapper) {
    if (wrapper.isEmpty()) {
      return this;
    }
    List<String> words = new ArrayList<>(wrapper);
    SearchPath path = SearchPath.of(environment, RawPaths.of(workingFolder).toAbsolutePath());
    // The wrapper gets the name as it was typed, if that leads it to the same file.
    String typed = arguments.getFirst();
    words.add(
        path.find(typed).map(RawPaths::text).filter(executable::equals).isPresent()
            ? typed
            : executable);
    words.addAll(arguments.subList(1, arguments.size()));
    String file = path.find(wrapper.getFirst()).map(RawPaths::text).orElse(wrapper.getFirst());
    return new RankCommand(id, file, words, workingFolder, environment, cpus);
  }
}
