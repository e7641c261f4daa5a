package org.jmpirun.launcher.scheduler;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jmpirun.base.UserText;
import org.jmpirun.launcher.hosts.HostListException;
import org.jmpirun.launcher.hosts.HostListSyntax;
import org.jmpirun.launcher.hosts.HostTally;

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
            throw new HostListException("unexpected word " + HostListException.quote(words.get(1)));
          }
          order.add(tally.add(words.getFirst(), 1));
        });
    return order;
  }

  void eachLine(String content, Consumer<List<String>> reader) {
    HostListSyntax.eachLine(
        text,
        label,
        "Each line must hold " + content,
        line -> reader.accept(HostListSyntax.split(line)));
  }

  static String second(List<String> words) {
    if (words.size() < 2) {
      throw new HostListException("nothing follows " + HostListException.quote(words.getFirst()));
    }
    return words.get(1);
  }
}
