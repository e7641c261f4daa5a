package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.ASSUMPTIONS;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;

import java.util.Set;
import org.jmpirun.tuning.safety.Assumption;

/** The options about which tuning applies. */
public final class TuningOptions {
  public static final OptionGroup GROUP = new OptionGroup("Tuning");
  public static final Option<String> TUNING_FILE =
      GROUP
          .add("--tuning-bin FILE", TEXT, "Use this tuning file and no other.")
          .orVariable("I_MPI_TUNING_BIN")
          .answers("tuning");
  public static final Option<String> TUNING_FOLDER =
      GROUP
          .add("--tuning-dir DIR", TEXT, "Look here first for tuning files.")
          .orVariable("JMPIRUN_TUNING_PATH")
          .repeatable();
  public static final Option<String> PLATFORM =
      GROUP
          .add("--platform NAME", TEXT, "Assume this CPU, such as skx or icx.")
          .orVariable("I_MPI_PLATFORM");
  public static final Option<Boolean> NO_TUNING =
      GROUP.add("--no-tuning", SWITCH, "Keep the MPI library's defaults.").answers("tuning");
  public static final Option<Set<Assumption>> ASSUME =
      GROUP
          .add(
              "--assume LIST",
              ASSUMPTIONS,
              "Promise these of the program, so that the tuning rules that need them apply:"
                  + " commutative (every reduction is, and its data starts at the buffer's"
                  + " address), like-datatypes (all ranks give a collective the same count and"
                  + " datatype).")
          .orVariable("JMPIRUN_ASSUME")
          .repeatable();

  private TuningOptions() {}
}
