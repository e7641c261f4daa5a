package org.jmpirun.launcher.options;

import static org.jmpirun.launcher.options.ValueType.COUNT;
import static org.jmpirun.launcher.options.ValueType.INPUT_FILE;
import static org.jmpirun.launcher.options.ValueType.SWITCH;
import static org.jmpirun.launcher.options.ValueType.TEXT;

import java.nio.file.Path;

/** The options about how many ranks run, and on which hosts and CPUs. */
public final class PlacementOptions {
  public static final OptionGroup GROUP = new OptionGroup("Ranks and CPUs");
  public static final Option<Integer> RANKS =
      GROUP
          .add("-n --np N", COUNT, "Ranks. Default: ranks per host times hosts, else every slot.")
          .perProgram()
          .knownByShortName();
  public static final Option<Integer> RANKS_PER_HOST =
      GROUP
          .add("-N --ppn N", COUNT, "Ranks per host, dealt round the hosts.")
          .orVariable("I_MPI_PERHOST", "HYDRA_PPN")
          .unlessItIs("all", "allcores");
  public static final Option<String> MAP_BY =
      GROUP
          .add(
              "--map-by POLICY",
              TEXT,
              "slot, node, socket, numa, core, seq or ppr:N:OBJECT, with an optional :PE=n.")
          .orVariable("HYDRA_MAPPING");
  public static final Option<String> RANK_BY =
      GROUP.add(
          "--rank-by POLICY",
          TEXT,
          "Number the mapped ranks by slot, node, fill, span or an object.");
  public static final Option<Path> RANK_FILE =
      GROUP.add(
          "--rankfile --rf FILE",
          INPUT_FILE,
          "Each rank's host and cores, in lines such as: rank 0=a slot=0-3");
  public static final Option<Boolean> PHYSICAL_RANK_FILE =
      GROUP.add(
          "--physical-rankfile", SWITCH, "The rank file's slots are the system's CPU numbers.");
  public static final Option<String> RANK_MAP =
      GROUP.add(
          "--rankmap LIST",
          TEXT,
          "Each rank's host, by its place in the list of hosts, such as 1,1,0.");
  public static final Option<String> BIND_TO =
      GROUP
          .add(
              "--bind-to OBJECT",
              TEXT,
              "core, numa, socket or none. Default: an even share of the cores.")
          .orVariable("HYDRA_BINDING");
  public static final Option<String> CPU_LIST =
      GROUP.add("--cpu-list --cpu-set LIST", TEXT, "Pin every rank to these cores, such as 0,2-3.");
  public static final Option<String> ALLOWED_CPUS =
      GROUP.add("--allowed-cpus LIST", TEXT, "Lay the ranks out on these cores alone.");
  public static final Option<Integer> CPUS_PER_RANK =
      GROUP.add("--cpus-per-rank N", COUNT, "Cores for each rank.");
  public static final Option<Boolean> HARDWARE_THREADS =
      GROUP.add("--hardware-threads", SWITCH, "Count each hardware thread as a core.");
  public static final Option<Boolean> OVERSUBSCRIBE =
      GROUP
          .add(
              "--oversubscribe",
              SWITCH,
              "Allow more ranks than a scheduler's allocation has slots.")
          .answers("oversubscribe");
  public static final Option<Boolean> NO_OVERSUBSCRIBE =
      GROUP
          .add(
              "--nooversubscribe",
              SWITCH,
              "Refuse more ranks than slots, outside an allocation too.")
          .answers("oversubscribe");

  private PlacementOptions() {}
}
