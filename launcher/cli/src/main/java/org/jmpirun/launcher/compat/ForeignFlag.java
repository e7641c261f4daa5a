package org.jmpirun.launcher.compat;

import java.util.List;

/**
 * A row of {@link ForeignFlagTable}.
 *
 * @param values a label for each value that it takes
 */
record ForeignFlag(List<String> names, List<String> values, Treatment treatment, String text) {
  /** What we do with a flag, and what the row's text is. */
  enum Treatment {
    /** The text is our options, in which the labels stand for the values. */
    TAKEN,
    /** {@link AmbiguousFlags} decides by the value; the text tells how. */
    DEPENDS,
    /** Dropped silently; the text tells why nothing is lost. */
    IGNORED,
    /** Dropped with a notice, whose end is the text. */
    NOTED,
    /** The text is the cure. */
    REFUSED
  }
}
