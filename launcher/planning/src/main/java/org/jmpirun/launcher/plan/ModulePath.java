package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives the ranks' libraries, as modules, to a JVM whose options have a module path. */
final class ModulePath {
  private static final String JOINED = "--module-path=";

  private ModulePath() {}

  static boolean isIn(List<String> options) {
    return indexOfValue(options) >= 0;
  }

  /**
   * The options, with the libraries first on their module path.
   *
   * @param mainModule gets to read the libraries, in case it was built to find them on a class path
   */
  static List<String> withLibraries(
      List<String> options, List<String> libraries, Optional<String> mainModule) {
    List<String> all = new ArrayList<>(options);
    int index = indexOfValue(options);
    String prefix = options.get(index).startsWith(JOINED) ? JOINED : "";
    String usersPath = options.get(index).substring(prefix.length());
    all.set(index, prefix + String.join(":", libraries) + ":" + usersPath);
    String names = libraries.stream().map(ModulePath::moduleName).collect(Collectors.joining(","));
    all.add("--add-modules=jdk.unsupported," + names);
    all.add("--enable-native-access=" + names);
    mainModule.ifPresent(module -> all.add("--add-reads=" + module + "=" + names));
    return all;
  }

  /** The JVM obeys only the last module path. */
  private static int indexOfValue(List<String> options) {
    for (int i = options.size() - 1; i >= 0; i--) {
      String previous = i == 0 ? "" : options.get(i - 1);
      if (options.get(i).startsWith(JOINED)
          || previous.equals("-p")
          || previous.equals("--module-path")) {
        return i;
      }
    }
    return -1;
  }

  /** The JDK's rule for a jar with no descriptor. Our own jars declare the names that it gives. */
  private static String moduleName(String jar) {
    return jar.substring(jar.lastIndexOf('/') + 1)
        .replaceFirst("(-\\d+(\\..*)?)?\\.jar$", "")
        .replaceAll("[^A-Za-z0-9]+", ".");
  }
}
