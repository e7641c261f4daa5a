package org.jmpirun.tuning.translate;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jmpirun.faults.LibraryFault;
import org.jmpirun.tuning.file.Sizes;
import org.jmpirun.tuning.file.Transport;
import org.jmpirun.tuning.file.Transport.Layer;

/** Turns the libraries' own sections into variables. The first section to set a key wins. */
final class TransportSettings {
  /** Open MPI 5 renamed its shared-memory component. */
  private static final String SHARED_MEMORY_4 = "btl_vader_";

  private static final String SHARED_MEMORY_5 = "btl_sm_";

  private static final String UCX_WARNINGS = "UCX_WARN_UNUSED_ENV_VARS";

  private static final String MPICH_CELL_SIZE = "MPIR_CVAR_CH4_SHM_POSIX_IQUEUE_CELL_SIZE";

  private TransportSettings() {}

  static void translate(List<Transport> transports, Draft draft) {
    Target target = draft.target();
    Set<String> seen = new HashSet<>();
    for (Transport transport : transports) {
      Layer layer = transport.layer();
      boolean ours = layer == Layer.UCX || layer.toString().equals(target.family().key());
      if (ours && transport.ranks().contains(target.ranks())) {
        for (Map.Entry<String, String> setting : transport.settings().entrySet()) {
          String label = "[" + layer + "] " + setting.getKey() + " = " + setting.getValue();
          List<String> names = spellings(layer.variable(setting.getKey()), target);
          if (seen.add(names.getFirst()) && !draft.yieldsToUser(label, names)) {
            apply(label, names.getFirst(), setting.getValue(), draft);
          }
        }
      }
    }
  }

  /** The variable that this version reads, then the others that a user may have set for it. */
  private static List<String> spellings(String variable, Target target) {
    String four = variable.replace(SHARED_MEMORY_5, SHARED_MEMORY_4);
    String five = variable.replace(SHARED_MEMORY_4, SHARED_MEMORY_5);
    if (target.majorVersion() < 5) {
      return List.of(four);
    }
    return five.endsWith(SHARED_MEMORY_5 + "single_copy_mechanism")
        ? List.of("OMPI_MCA_smsc")
        : List.of(five, four);
  }

  private static void apply(String label, String variable, String value, Draft draft) {
    if (variable.equals(MPICH_CELL_SIZE)) {
      draft.leaveOut(label, LibraryFault.SETTING_ENLARGES_CELLS);
      return;
    }
    OptionalLong size = Sizes.parse(value);
    boolean noSingleCopy = variable.equals("OMPI_MCA_smsc") && value.equals("none");
    if (noSingleCopy) {
      draft.set(variable, "^cma,knem,xpmem");
    } else {
      draft.set(variable, size.isPresent() ? String.valueOf(size.getAsLong()) : value);
    }
    // UCX would tell every rank's stdout of a setting for a transport that the job doesn't open.
    if (variable.startsWith("UCX_") && !draft.target().userVariables().containsKey(UCX_WARNINGS)) {
      draft.set(UCX_WARNINGS, "n");
    }
    draft.inForce(label);
  }
}
