package org.jmpirun.launcher.job.console;

import org.jmpirun.launcher.job.model.RankLocations;

/**
 * How the ranks' lines are dressed.
 *
 * @param label a {@link RankPattern} for what comes before each line; may be empty
 * @param xml whether each line is an element of one document instead
 */
public record OutputFormat(String label, boolean xml) {
  public static final OutputFormat PLAIN = new OutputFormat("", false);

  LineFormatter formatter(RankLocations locations) {
    return xml ? new XmlLines() : new Labeller(label, locations);
  }
}
