package org.jmpirun.e2e.oracle;

import java.util.EnumSet;
import java.util.Set;
import org.jmpirun.e2e.oracle.cases.Case;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.support.MpiLibrary;

/** What a library cannot do at all. Only here does a clear exception count as right. */
final class KnownLimits {
  private static final Set<Element> PADDED_PAIRS =
      EnumSet.of(Element.SHORT_INT, Element.LONG_INT, Element.DOUBLE_INT);

  private KnownLimits() {}

  static boolean excuse(MpiLibrary library, Case spec) {
    if (!spec.has("oneSided") || spec.text("oneSided").matches("PUT|GET")) {
      return false;
    }
    Element element = spec.choice("element", Element.class);
    boolean padded = PADDED_PAIRS.contains(element);
    boolean derived =
        !spec.text("shape").equals("PLAIN") || !spec.text("otherShape").equals("PLAIN");
    return switch (library) {
      case OPEN_MPI_4, OPEN_MPI_5 -> padded && (derived || !spec.text("window").equals("SHARED"));
      case INTEL -> padded && (derived || element == Element.SHORT_INT || fetchesSeveral(spec));
      case MPICH_4, MPICH_5 -> false;
    };
  }

  private static boolean fetchesSeveral(Case spec) {
    return spec.text("oneSided").equals("GET_ACCUMULATE") && spec.number("elements") > 1;
  }
}
