package org.jmpirun.launcher.hosts;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.UserText;
import org.jmpirun.launcher.model.Limits;

/** Reads Open MPI's rank file, which gives each rank a host and cores. */
public final class RankFile {
  private static final String FORMS =
      "Accepted forms, one to a line: rank 0=host slot=0-3, rank 1=host slot=1:0-2, rank 2=+n1 slot=4";

  /** Matches a line whose blanks are single spaces. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)rank ?([^ =]+) ?= ?([^ =]+)(?: user(?:name)? ?= ?([^ =]+))?(?: slots? ?= ?([-0-9*:;, sc]+))?");

  private RankFile() {}

  /** By rank. */
  public static List<ListedRank> read(Path file) {
    return parse(
        UserText.read(file, "rank file", HostTally.LARGEST_FILE_MEBIBYTES), "rank file " + file);
  }

  static List<ListedRank> parse(String text, String file) {
    Map<Integer, ListedRank> byRank = new TreeMap<>();
    HostListSyntax.eachLine(text, file, FORMS, line -> add(line, byRank));
    for (int rank = 0; rank < Math.max(1, byRank.size()); rank++) {
      if (!byRank.containsKey(rank)) {
        throw Refusal.badInput(file + " has no line for rank " + rank + ". " + FORMS);
      }
    }
    return List.copyOf(byRank.values());
  }

  private static void add(String text, Map<Integer, ListedRank> byRank) {
    String words = String.join(" ", HostListSyntax.split(text));
    Matcher line = LINE.matcher(words);
    if (!line.matches()) {
      throw new HostListException(HostListException.quote(words) + " is not a rank's line");
    }
    int rank = HostListSyntax.number(line.group(1), "rank");
    if (rank >= Limits.MAX_RANKS) {
      throw new HostListException("rank " + rank + " is too large; " + HostTally.limits());
    }
    int at = line.group(2).lastIndexOf('@');
    String host = line.group(2).substring(at + 1);
    Optional<String> user =
        at < 0 ? Optional.ofNullable(line.group(3)) : Optional.of(line.group(2).substring(0, at));
    ListedRank listed =
        new ListedRank(
            host.matches("\\+[nN][0-9]{1,9}") ? host : HostNames.single(host),
            user.map(HostNames::user),
            Optional.of(Objects.requireNonNullElse(line.group(4), "*")));
    if (byRank.put(rank, listed) != null) {
      throw new HostListException("rank " + rank + " is listed twice");
    }
  }
}
