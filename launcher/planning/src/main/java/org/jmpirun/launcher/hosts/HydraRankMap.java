package org.jmpirun.launcher.hosts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.launcher.model.Limits;

/** Reads Hydra's {@code -rankmap}: each rank's host, by its place in the list of hosts. */
public final class HydraRankMap {
  private static final String FORMS =
      "Accepted forms, joined by commas: a host's number from 0, or (first host, hosts, ranks on each)";
  private static final Pattern ITEM =
      Pattern.compile(
          "\\G(?:([0-9]{1,6})|\\(([0-9]{1,6}),([0-9]{1,6}),([0-9]{1,6})\\))(?:,(?!$)|$)");

  private HydraRankMap() {}

  /** By rank. */
  public static List<ListedRank> parse(String text) {
    String list = StringUtils.deleteWhitespace(text).replaceFirst("^\\(vector,(.*)\\)$", "$1");
    List<ListedRank> ranks = new ArrayList<>();
    Matcher item = ITEM.matcher(list);
    int end = 0;
    while (item.find()) {
      boolean single = item.group(1) != null;
      int first = Integer.parseInt(item.group(single ? 1 : 2));
      int hosts = single ? 1 : Integer.parseInt(item.group(3));
      int each = single ? 1 : Integer.parseInt(item.group(4));
      if (ranks.size() + (long) hosts * each > Limits.MAX_RANKS) {
        throw Refusal.badInput("--rankmap is too long; " + HostTally.limits() + ".");
      }
      for (int host = first; host < first + hosts; host++) {
        ranks.addAll(Collections.nCopies(each, ListedRank.on(Host.named("+n" + host))));
      }
      end = item.end();
    }
    if (end < list.length() || ranks.isEmpty()) {
      throw new HostListException(
              HostListException.quote(list.substring(end)) + " names no rank's host")
          .at("--rankmap", FORMS);
    }
    return ranks;
  }
}
