package org.jmpirun.base;

import java.util.List;

/** Writes words so that a POSIX shell reads them back unchanged. */
public final class ShellWords {
  private ShellWords() {}

  /** A word that means nothing special to a shell stays as it is. */
  public static String quote(String word) {
    boolean plain =
        !word.isEmpty()
            && word.chars()
                .allMatch(c -> Character.isLetterOrDigit(c) || "/._-:,@+".indexOf(c) >= 0);
    return plain ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return String.join(" ", words.stream().map(ShellWords::quote).toList());
  }
}
