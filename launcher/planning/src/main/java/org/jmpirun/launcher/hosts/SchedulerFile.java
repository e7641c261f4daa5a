package org.jmpirun.launcher.hosts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.base.UserText;

/**
 * A file that a scheduler wrote for the job.
 *
 * @param label the variable that names it, and its path
 */
record SchedulerFile(String label, String text) {

  static SchedulerFile read(String variable, String path) {
    String text = UserText.read(Path.of(path), variable, HostTally.LARGEST_FILE_MEBIBYTES);
    return new SchedulerFile(variable + " " + path, text);
  }

  /** Reads a host name for each slot, as LSF and PBS write, and returns each line's host index. */
  List<Integer> addSlotPerLine(HostTally tally) {
    List<Integer> order = new ArrayList<>();
    eachLine(
        "a host name",
        words -> {
          if (words.size() > 1) {
            throw new BadEntry("unexpected word " + BadEntry.quote(words.get(1)));
          }
          order.add(tally.add(words.getFirst(), 1));
        });
    return order;
  }

  /** Reads Grid Engine's {@code host slots queue processors}. */
  void addCountPerLine(HostTally tally) {
    eachLine(
        "a host name and its slot count",
        words -> tally.add(words.getFirst(), Words.number(second(words), "slot count")));
  }

  void eachLine(String content, Consumer<List<String>> reader) {
    Words.eachLine(
        text, label, "Each line must hold " + content, line -> reader.accept(Words.split(line)));
  }

  static String second(List<String> words) {
    if (words.size() < 2) {
      throw new BadEntry("nothing follows " + BadEntry.quote(words.getFirst()));
    }
    return words.get(1);
  }
}
