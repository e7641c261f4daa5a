package org.jmpirun.e2e.oracle;

import java.util.List;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.support.MpiLibrary;

/**
 * Cases that share one launch.
 *
 * @param subject what the cases or the tuning file are about
 * @param tuning the text of a tuning file; empty for the default settings
 * @param promised whether the user promises commutative operations and like datatypes
 */
record OracleJob(
    MpiLibrary library,
    HostLayout layout,
    String subject,
    String tuning,
    boolean promised,
    List<Case> cases) {

  OracleJob with(List<Case> otherCases) {
    return new OracleJob(library, layout, subject, tuning, promised, otherCases);
  }

  String name() {
    return library + "-" + layout + "-" + subject + (promised ? "-promised" : "");
  }
}
