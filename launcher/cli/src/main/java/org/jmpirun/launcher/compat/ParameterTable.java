package org.jmpirun.launcher.compat;

import java.util.List;

/**
 * The MCA parameters of Open MPI 4's and 5's launchers, in rows like those of {@link
 * ForeignFlagTable}. The value {@code TRUE} or {@code FALSE} means that the row holds for that
 * value alone. A {@code *} in a name stands for any text; a name without one comes first.
 */
final class ParameterTable {
  private static final String TABLE =
      """
      TAKEN
      orte_default_hostfile prte_default_hostfile | FILE | --default-hostfile FILE
      orte_default_dash_host prte_default_dash_host | LIST | -H LIST
      orte_set_default_slots prte_set_default_slots | SLOTS | --default-slots SLOTS
      orte_max_vm_size prte_max_vm_size | N | --max-vm-size N
      orte_allocation_required prte_allocation_required | BOOL | --require-allocation=BOOL
      rmaps_base_no_schedule_local | BOOL | --nolocal=BOOL
      plm_rsh_agent plm_ssh_agent orte_rsh_agent prte_ssh_agent | PROGRAM | --ssh-command PROGRAM
      plm_rsh_args plm_ssh_args | WORDS | --ssh-args WORDS
      plm_rsh_force_rsh plm_ssh_force_ssh plm_rsh_disable_qrsh plm_ssh_disable_qrsh | TRUE | --bootstrap ssh
      plm_rsh_pass_libpath plm_ssh_pass_libpath | DIR | --prepend-env LD_LIBRARY_PATH DIR
      orte_startup_timeout | N | --connect-timeout N
      rmaps_base_mapping_policy rmaps_base_schedule_policy rmaps_default_mapping_policy mapby map_by | POLICY | --map-by POLICY
      rmaps_base_ranking_policy rmaps_default_ranking_policy rankby rank_by | POLICY | --rank-by POLICY
      hwloc_base_binding_policy hwloc_default_binding_policy bindto bind_to | OBJECT | --bind-to OBJECT
      rmaps_base_n_pernode rmaps_ppr_n_pernode | N | --ppn N
      rmaps_base_n_persocket rmaps_ppr_n_persocket | N | --npersocket N
      rmaps_base_pattern rmaps_ppr_pattern | POLICY | --ppr POLICY
      rmaps_base_pernode rmaps_ppr_pernode | TRUE | --pernode
      rmaps_base_bynode | TRUE | --bynode
      rmaps_base_byslot | TRUE | --byslot
      rmaps_base_bycore | TRUE | --bycore
      hwloc_base_bind_to_core | TRUE | --bind-to-core
      hwloc_base_bind_to_socket | TRUE | --bind-to-socket
      orte_rankfile rmaps_rank_file_path | FILE | --rankfile FILE
      rmaps_rank_file_physical | BOOL | --physical-rankfile=BOOL
      hwloc_base_cpu_list hwloc_base_cpu_set hwloc_base_slot_list | LIST | --cpu-list LIST
      hwloc_default_cpu_list | LIST | --allowed-cpus LIST
      rmaps_base_cpus_per_proc rmaps_base_cpus_per_rank | N | --cpus-per-rank N
      hwloc_base_use_hwthreads_as_cpus hwloc_use_hwthreads_as_cpus | BOOL | --hardware-threads=BOOL
      rmaps_dist_device | NAME | --dist-device NAME
      hwloc_base_topo_file rmaps_base_topology | FILE | --genv HWLOC_XMLFILE=FILE
      hwloc_base_mem_alloc_policy hwloc_default_mem_alloc_policy | POLICY | --membind POLICY
      rmaps_base_oversubscribe | BOOL | --oversubscribe=BOOL
      rmaps_base_no_oversubscribe | BOOL | --nooversubscribe=BOOL
      orte_fork_agent odls_base_exec_agent | COMMAND | --exec-agent COMMAND
      orte_tmpdir_base prte_tmpdir_base | DIR | --tmpdir DIR
      orte_local_tmpdir_base prte_local_tmpdir_base | DIR | --local-tmpdir DIR
      orte_remote_tmpdir_base prte_remote_tmpdir_base | DIR | --remote-tmpdir DIR
      mca_base_envar_file_prefix mca_base_param_file_prefix | FILE | --tune FILE
      orte_tag_output iof_tag_output | TRUE | --tag-output
      orte_timestamp_output iof_timestamp_output | TRUE | --timestamp-output
      orte_xml_output iof_xml_output | TRUE | --xml
      orte_xml_file | FILE | --xml-file FILE
      iof_base_redirect_app_stderr_to_stdout | TRUE | --merge-stderr-to-stdout
      orte_xterm | RANKS | --xterm RANKS
      orte_abort_on_non_zero_status state_base_error_non_zero_exit | FALSE | --ignore-exit-codes
      orte_allowed_exit_without_sync prte_allowed_exit_without_sync | BOOL | --optional-finalize=BOOL
      orte_enable_recovery state_base_recoverable | BOOL | --keep-going=BOOL
      state_base_continuous | TRUE | --keep-going
      orte_max_restarts state_base_max_restarts | N | --max-restarts N
      odls_base_sigkill_timeout | N | --kill-grace N
      ess_base_forward_signals ess_hnp_forward_signals | LIST | --forward-signals LIST
      rtos runtime_options | LIST | --runtime-options LIST
      hwloc_base_report_bindings rmaps_base_display_* orte_display_* ras_base_display_* orte_output_debugger_proctable | TRUE | --show-ranks
      display | WHAT | --display WHAT
      orte_do_not_launch | BOOL | --dry-run=BOOL
      DEPENDS
      mca_base_env_list mca_base_env_list_delimiter mca_base_env_list_internal | LIST | Each item is a -x.
      plm | LIST | One launcher is --bootstrap. Leaving out a scheduler's is --bootstrap ssh.
      oob_tcp_dynamic_ipv4_ports | LIST | Its first range is --callback-ports.
      rmaps | NAME | seq is --map-by seq. Other mappers follow from the flags.
      NOTED
      ras ras_base_multiplier ras_simulator_* ras_testrm_hostfile ras_pbs_smp ras_slurm_enable_* ras_slurm_use_entire_allocation prte_set_default_slots_override | VALUE | hosts come from the scheduler, --hosts or a host file.
      plm_slurm_args | WORDS | srun's arguments go into --ssh-args.
      plm_rsh_chdir plm_ssh_chdir orte_daemon_cores prte_daemon_cores orte_launch_agent prte_launch_agent | VALUE | jmpirun starts its own agents. For a wrapper around each rank, use --exec-agent.
      rmaps_resilient_fault_grp_file orte_soft_locations | VALUE | ranks are placed by --map-by.
      orte_server orte_report_events | VALUE | separate jobs cannot meet.
      prte_set_max_sys_limits | LIST | ranks get the limits that ulimit sets here.
      odls_base_signal_direct_children_only | BOOL | signals reach the children of ranks too.
      IGNORED
      *_verbose *_priority *debug* *_warn* *_report_* *_show_* *_check_fds *_quiet *_silence_* *_help_aggregate *stack* *_stddiag_* prte_signal orte_stat_* prte_stat_* | VALUE | They are for the other launcher's diagnostics.
      errmgr* ess* filem* grpcomm* hwloc iof* odls* oob* regx* rml* routed* rtc* schizo* snapc* sstore* state* plm_*_num_concurrent plm_*_tree_spawn plm_*_daemonize_* plm_*_llspawn plm_*_delay plm_*_mca_params plm_*_threshold ras_base_launch_* ras_slurm_* | VALUE | They choose or steer parts of its daemons, or the ranks read them.
      *_ess_* *_daemon_* *_thread_* *_session_* *_transports *_if_* *_private_ipv4 *_same_shell *_inherit *_bind_failure_action orte_no_vm orte_fwd_mpirun_port orte_enable_instant_on_support prte_fwd_environment prte_hetero_nodes | VALUE | The same.
      *hostname* orte_retain_aliases orte_node_regex prte_strip_prefix prte_do_not_resolve | VALUE | Host names are kept whole.
      orte_launch orte_*_uri orte_app_num orte_num_nodes orte_bound_at_launch | VALUE | A launcher sets them for its ranks, which may launch jobs themselves.
      """;

  static final List<ForeignFlag> PARAMETERS = ForeignFlag.rowsOf(TABLE);

  private ParameterTable() {}
}
