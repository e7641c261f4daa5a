package org.jmpirun.e2e.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jmpirun.base.ShellWords;
import org.jmpirun.e2e.support.MpiLibrary;

/**
 * One use of a peer's launcher.
 *
 * @param words what follows the launcher's name
 * @param files their text, by their path from the working folder, whose parent is the user's home
 * @param exitCode what jmpirun is to end with, if the job starts
 */
record GeneratedLaunch(
    int number,
    MpiLibrary peer,
    Machine machine,
    List<String> words,
    Map<String, String> variables,
    Map<String, String> files,
    Set<Trait> traits,
    int exitCode) {

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether a word, a variable or a file has a match of this pattern, in any letter case. */
  boolean mentions(String regex) {
    String all = String.join(" ", words) + " " + variables + " " + files;
    return all.matches("(?is).*(?:" + regex + ").*");
  }

  @Override
  public String toString() {
    List<String> command = new ArrayList<>();
    variables.forEach((name, value) -> command.add(name + "=" + ShellWords.join(List.of(value))));
    command.add("mpirun " + ShellWords.join(words));
    StringBuilder text =
        new StringBuilder("Launch %d, %s on %s: ".formatted(number, peer, machine));
    text.append(String.join(" ", command));
    files.forEach((path, lines) -> text.append("\n  " + path + ": " + lines.replace("\n", "\\n")));
    return text.toString();
  }
}
