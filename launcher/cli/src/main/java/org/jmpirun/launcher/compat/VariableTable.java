package org.jmpirun.launcher.compat;

import static org.jmpirun.launcher.compat.TextTable.words;

import java.util.List;

/**
 * The {@code I_MPI_*} and {@code JMPIRUN_*} variables. A row is {@code names | advice}, under the
 * name of its {@link Use}. A name that ends in {@code *} stands for all that start so; where
 * several fit, the longest counts.
 */
final class VariableTable {
  /** Who acts on a variable. */
  enum Use {
    /** jmpirun reads or sets it. */
    OURS,
    /** It reaches the ranks, where only Intel MPI reads it. */
    INTEL,
    /** Boilerplate, whose loss changes nothing. */
    HARMLESS,
    /** Nobody, though it would have changed the job. */
    UNSUPPORTED
  }

  record Row(List<String> names, Use use, String advice) {}

  private static final String TABLE =
      """
      OURS
      I_MPI_HYDRA_HOST_FILE I_MPI_HYDRA_BOOTSTRAP I_MPI_HYDRA_RMK I_MPI_HYDRA_IFACE | Hosts and how to reach them.
      I_MPI_HYDRA_BOOTSTRAP_EXEC I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS | The remote shell.
      I_MPI_PERHOST I_MPI_PIN I_MPI_PIN_DOMAIN I_MPI_PIN_ORDER I_MPI_PIN_CELL I_MPI_PIN_PROCESSOR_LIST I_MPI_PIN_PROCESSOR_EXCLUDE_LIST | Placement.
      JMPIRUN_MPI JMPIRUN_MPI_LIBRARY I_MPI_ROOT I_MPI_OFI_PROVIDER I_MPI_FABRICS | The MPI library and its provider.
      JMPIRUN_TUNING_PATH I_MPI_TUNING_BIN I_MPI_PLATFORM | Tuning.
      I_MPI_DEBUG I_MPI_JOB_TIMEOUT JMPIRUN_SYSROOT JMPIRUN_JAVA_HOME JMPIRUN_AOT | The report, the time limit and the launcher itself.
      JMPIRUN_GPU_API JMPIRUN_GPU_BACKEND JMPIRUN_GPU_TIMEOUT JMPIRUN_KERNEL_CACHE | GPUs.
      JMPIRUN_RANK JMPIRUN_SIZE JMPIRUN_LOCAL_RANK JMPIRUN_LOCAL_SIZE JMPIRUN_JOB_ID JMPIRUN_JOB_FOLDER JMPIRUN_ASSUME_COMMUTATIVE JMPIRUN_GPUS JMPIRUN_KERNELS JMPIRUN_GPU_TUNING | Set for ranks.

      INTEL
      I_MPI_ADJUST_* I_MPI_CBWR I_MPI_COLL_* I_MPI_TUNING I_MPI_TUNING_MODE I_MPI_TUNING_AUTO_* I_MPI_TUNING_BIN_DUMP I_MPI_TUNING_BIN_PATH I_MPI_TUNING_COLL_LIST I_MPI_TUNING_COMPOSITION_DUMP I_MPI_TUNING_NETWORK* I_MPI_TUNING_NODE* | Choose collective algorithms in a tuning file.
      I_MPI_OFI_LIBRARY I_MPI_OFI_LIBRARY_INTERNAL I_MPI_OFI_NIC_LIST I_MPI_OFI_TAG_DYNAMIC I_MPI_OFI_PROVIDER_DUMP I_MPI_MULTIRAIL I_MPI_SHM I_MPI_SHM_* I_MPI_LARGE_SCALE_THRESHOLD I_MPI_EXTREME_SCALE_THRESHOLD | Use this library's own transport settings.
      I_MPI_ASYNC_* I_MPI_THREAD_* I_MPI_WAIT_MODE I_MPI_SPIN_COUNT I_MPI_PAUSE_COUNT | Use this library's own settings for threads and waiting.
      I_MPI_OFFLOAD I_MPI_OFFLOAD_* I_MPI_EXTRA_FILESYSTEM* I_MPI_FILESYSTEM* I_MPI_MALLOC I_MPI_SPAWN* I_MPI_MULTI_INIT I_MPI_COMPATIBILITY I_MPI_ERROR_CHECKING I_MPI_TIMER_ART I_MPI_STATS I_MPI_DEBUG_OUTPUT I_MPI_DEBUG_COREDUMP I_MPI_PRINT_VERSION | Unset it, or use --mpi intel.

      HARMLESS
      I_MPI_HYDRA_BRANCH_COUNT I_MPI_LSF_USE_COLLECTIVE_LAUNCH I_MPI_JOB_RESPECT_PROCESS_PLACEMENT I_MPI_HYDRA_BOOTSTRAP_AUTOFORK I_MPI_HYDRA_BSTRAP_KEEP_ALIVE I_MPI_HYDRA_DEBUG I_MPI_HYDRA_DEMUX I_MPI_HYDRA_ENV I_MPI_HYDRA_PMI_* I_MPI_HYDRA_PROXY_WAIT I_MPI_HYDRA_TOPOLIB I_MPI_JOB_FAST_STARTUP I_MPI_JOB_SIGNAL_PROPAGATION I_MPI_AUTH_METHOD I_MPI_TMPDIR I_MPI_MPIRUN | They steer Hydra's daemons.
      I_MPI_PMI I_MPI_PMI2 I_MPI_PMI_LIBRARY I_MPI_PMI_VALUE_LENGTH_MAX | jmpirun wires the ranks up itself.
      I_MPI_PIN_MODE I_MPI_PIN_RESPECT_CPUSET I_MPI_PIN_RESPECT_HCA I_MPI_PIN_SHOW_REAL_MASK I_MPI_PIN_UNFOLD_MASK I_MPI_PIN_UNIT | Ranks are always pinned from their start, within the cpuset.
      I_MPI_CC I_MPI_CXX I_MPI_FC I_MPI_F77 I_MPI_F90 I_MPI_CFLAGS I_MPI_CXXFLAGS I_MPI_FCFLAGS I_MPI_FFLAGS I_MPI_LDFLAGS I_MPI_LINK I_MPI_CC_PROFILE I_MPI_CXX_PROFILE I_MPI_FC_PROFILE I_MPI_F77_PROFILE I_MPI_F90_PROFILE I_MPI_TRACE_PROFILE I_MPI_CHECK_* I_MPI_COMPILER_CONFIG_DIR I_MPI_DEBUG_INFO_STRIP I_MPI_FORT_BIND I_MPI_STATIC_BUILD | They are for the compiler wrappers.
      I_MPI_ONEAPI_ROOT I_MPI_LIBRARY_KIND I_MPI_REMOVED_VAR_WARNING I_MPI_VAR_CHECK_SPELLING I_MPI_SILENT_ABORT I_MPI_PRINT_PROT I_MPI_INFO_* | Modules and Intel's scripts set them.

      UNSUPPORTED
      I_MPI_OFA_* I_MPI_DAPL_* I_MPI_TMI_* I_MPI_TCP_* I_MPI_FALLBACK I_MPI_FALLBACK_DEVICE I_MPI_DEVICE I_MPI_FABRICS_LIST I_MPI_DYNAMIC_CONNECTION I_MPI_EAGER_THRESHOLD | Choose the fabric with --provider.
      I_MPI_PIN_PROCS I_MPI_PIN_AFFINITY_LIST | Use I_MPI_PIN_PROCESSOR_LIST or --bind-to.
      I_MPI_BIND_* I_MPI_HBW_POLICY I_MPI_INTERNAL_MEM_POLICY I_MPI_RETURN_INTERNAL_MEM_NUMA | Put numactl before the program.
      I_MPI_OFFLOAD_PIN I_MPI_OFFLOAD_CELL I_MPI_OFFLOAD_DEVICES I_MPI_OFFLOAD_DEVICE_LIST I_MPI_OFFLOAD_DOMAIN I_MPI_OFFLOAD_DOMAIN_SIZE | Use --gpus-per-rank or --ranks-per-gpu.
      I_MPI_MPIEXEC_TIMEOUT I_MPI_JOB_STARTUP_TIMEOUT I_MPI_JOB_IDLE_TIMEOUT I_MPI_JOB_TIMEOUT_SIGNAL I_MPI_JOB_ABORT_SIGNAL | Use --timeout, --connect-timeout or --host-timeout.
      I_MPI_HYDRA_HOSTS_GROUP | Use --hosts.
      I_MPI_PORT_RANGE I_MPI_HYDRA_SERVICE_PORT I_MPI_HYDRA_NAMESERVER | Where ports are blocked, use --bootstrap ssh, which opens none for the launcher.
      I_MPI_GTOOL* I_MPI_HYDRA_GDB_* I_MPI_JOB_CHECK_LIBS I_MPI_JOB_TRACE_LIBS | Put the tool before the program.
      I_MPI_FAULT_CONTINUE I_MPI_FAULT_NODE_CONTINUE | A failed rank always ends the job.
      """;

  static final List<Row> ROWS =
      TextTable.rows(
          TABLE, (heading, cells) -> new Row(words(cells[0]), Use.valueOf(heading), cells[1]));

  private VariableTable() {}
}
