package org.jmpirun.launcher.compat;

import static org.jmpirun.launcher.compat.TextTable.words;

import java.util.List;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;

/**
 * The flags of Open MPI's, Hydra's and Intel MPI's launchers that are not also ours. A row is
 * {@code names | values | text}, under the name of its {@link Treatment}. Any name takes one dash
 * or two. A name such as {@code --mca/plm} is a parameter of {@code --mca} that is meant for the
 * launcher.
 */
final class ForeignFlagTable {
  private static final String TABLE =
      """
      TAKEN
      -c | N | -n N
      --npernode -perhost -grr | N | --ppn N
      --pernode | | --ppn 1
      --npersocket | N | --map-by ppr:N:socket
      --ppr | POLICY | --map-by ppr:POLICY
      --bynode -rr | | --map-by node
      --byslot | | --map-by slot
      --bycore | | --map-by core
      --bind-to-core | | --bind-to core
      --bind-to-socket | | --bind-to socket
      --cpus-per-proc | N | --cpus-per-rank N
      --use-hwthread-cpus | | --hardware-threads
      --mca/rmaps_base_mapping_policy --mca/rmaps_base_schedule_policy --mca/rmaps_default_mapping_policy | POLICY | --map-by POLICY
      --mca/hwloc_base_binding_policy --mca/hwloc_default_binding_policy | OBJECT | --bind-to OBJECT
      -gpus-per-proc | COUNT | --gpus-per-rank COUNT --isolate-gpus
      -hostlist -hosts-group | LIST | --hosts LIST
      -machine | FILE | --hostfile FILE
      -launcher | KIND | --bootstrap KIND
      -rmk | KIND | --genv I_MPI_HYDRA_RMK=KIND
      -bootstrap-exec -launcher-exec --mca/plm_rsh_agent --mca/plm_ssh_agent --mca/orte_rsh_agent | PROGRAM | --ssh-command PROGRAM
      -bootstrap-exec-args --mca/plm_rsh_args --mca/plm_ssh_args | WORDS | --ssh-args WORDS
      --gmca --omca --gomca --prtemca | KEY VALUE | --mca KEY VALUE
      --pmixmca | KEY VALUE | -x PMIX_MCA_KEY=VALUE
      --gpmixmca | KEY VALUE | --genv PMIX_MCA_KEY=VALUE
      --set-env | NAME=VALUE | -x NAME=VALUE
      -genvall -envall | | --forward-env all
      -genvnone -envnone | | --forward-env none
      -genvlist -envlist | NAMES | --forward-env NAMES
      --wd | DIR | --wdir DIR
      --spawn-timeout | TIME | --connect-timeout TIME
      --enable-recovery -disable-auto-cleanup | | --keep-going
      --tag-output | | --label-format [%G,%r]<%s>:
      -prepend-pattern | PATTERN | --label-format PATTERN
      -outfile-pattern -outfile | PATTERN | --output-pattern PATTERN
      -errfile-pattern -errfile | PATTERN | --error-pattern PATTERN
      --output-filename --output-directory | DIR | --output-tree DIR
      --report-bindings --display-allocation --display-map -print-rank-map --output-proctable | | --show-ranks
      --display-devel-allocation --display-devel-map --display-diffable-map --display-topo | | --show-ranks
      --display | WHAT | --show-ranks
      -print-all-exitcodes | | --show-exit-codes
      --do-not-launch | | --dry-run
      -prot | | --debug 2
      -v --verbose | | --debug 5
      -d --debug-devel --debug-daemons | | --debug 10
      -info | | --version
      --mca/rmaps_base_n_pernode --mca/rmaps_ppr_n_pernode | N | --ppn N
      --mca/rmaps_base_n_persocket --mca/rmaps_ppr_n_persocket | N | --map-by ppr:N:socket
      --mca/rmaps_base_pattern --mca/rmaps_ppr_pattern | POLICY | --map-by ppr:POLICY
      --mca/rmaps_base_cpus_per_proc --mca/rmaps_base_cpus_per_rank | N | --cpus-per-rank N
      --mca/rmaps_base_oversubscribe | BOOL | --oversubscribe=BOOL
      --mca/hwloc_base_use_hwthreads_as_cpus | BOOL | --hardware-threads=BOOL
      --mca/hwloc_base_report_bindings --mca/rmaps_base_display_map --mca/orte_display_alloc --mca/ras_base_display_alloc | BOOL | --show-ranks=BOOL
      --mca/orte_do_not_launch | BOOL | --dry-run=BOOL
      -skip-launch-node | | --nolocal
      --slot-list | LIST | --cpu-list LIST

      DEPENDS
      -s | | Before a rank, all or none it is --stdin. Before a jar it is dropped, since jars are sent anyway. Otherwise refused.
      --tune --am | FILE | A tuning file is --tuning-bin FILE. A file of Open MPI parameters becomes --mca and -x. Otherwise refused.
      --prefix | DIR | Refused if DIR is Open MPI's folder, which is --mpi DIR. Otherwise our own option.
      --debug | | Refused without a level, which asks Open MPI for a debugger. Otherwise our own option.
      --output | LIST | tag is --tag-output, and dir=DIR is --output-tree DIR. Other items are refused.
      -ckpoint | STATE | off is dropped. Otherwise refused.
      --mca/orte_default_hostfile --mca/prte_default_hostfile | FILE | none is dropped. Otherwise --hostfile FILE.
      --mca/orte_default_dash_host --mca/prte_default_dash_host | LIST | none is dropped. Otherwise -H LIST.
      -binding | SETTINGS | Its pin, cell, map, domain and order become the I_MPI_PIN variables that Intel's manual pairs them with.
      -cpu-bind | BINDING | list:0-1:2,5 is --bind-to user:0-1,2+5. Any other value is one of I_MPI_PIN_DOMAIN.

      IGNORED
      --allow-run-as-root | | Root may run jobs.
      --mca/plm_rsh_no_tree_spawn --mca/plm_rsh_num_concurrent --mca/plm_ssh_no_tree_spawn --mca/plm_ssh_num_concurrent | VALUE | Hosts start in parallel.
      -branch-count --max-vm-size | N | Hosts start in parallel.
      --noprefix --no-app-prefix -hybrid-hosts --hetero-nodes | | Each host is surveyed for itself.
      --novm --do-not-resolve --fwd-mpirun-port --enable-instant-on-support --use-regexp --set-sid --no-ready-msg -pmi-port -disable-hostname-propagation | | These steer the other launcher's daemons.
      --personality -demux -topolib --cartofile --cf --gpu-support | VALUE | These steer the other launcher's daemons.
      --leave-session-attached --debug-daemons-file --show-progress -profile | | An agent's errors, and a slow start, are always shown.
      --get-stack-traces --report-state-on-timeout | | --timeout always shows the Java ranks' stacks.
      --disable-recovery -enable-auto-cleanup --report-child-jobs-separately | | A failed rank ends the job, unless you give --keep-going.
      -q --quiet -silent-abort -disable-x | | Only notices and errors are printed, and X11 is not forwarded.
      -ordered-output | | Lines are never torn.

      NOTED
      -membind | POLICY | memory comes from the NUMA node that a rank runs on. For another policy, put numactl before the program.
      -usize | SIZE | MPI_UNIVERSE_SIZE is the number of slots.
      -memory-alloc-kinds | KINDS | the MPI library offers the kinds of memory that it does by default.
      -localhost | NAME | jmpirun finds this host's address itself. To choose the network, use --iface.
      --preload-binary | | jars are sent to hosts that lack them, but a native program must already be on every host.
      --timestamp-output -prepend-timestamp | | lines get no time stamps. Pipe the output through ts.
      --merge-stderr-to-stdout | | the streams stay apart. Add 2>&1 to the command.
      -enable-x | | X11 is not forwarded. Use --bootstrap openssh with ForwardX11 in your SSH configuration.
      --forward-signals | LIST | Every signal that Open MPI can forward always reaches the ranks.
      --tmpdir | DIR | the job's folder is made in TMPDIR. Set that instead.
      --mca/rmaps_base_pernode --mca/rmaps_ppr_pernode --mca/rmaps_base_bynode --mca/rmaps_base_byslot --mca/rmaps_base_bycore --mca/rmaps_base_no_oversubscribe --mca/rmaps_dist_device | VALUE | say it with --map-by, or the parameter rmaps_base_mapping_policy.
      --mca/hwloc_base_bind_to_core --mca/hwloc_base_bind_to_socket | VALUE | say it with --bind-to, or the parameter hwloc_base_binding_policy.
      --mca/rmaps_base_ranking_policy --mca/rmaps_default_ranking_policy --mca/orte_rankfile --mca/rmaps_rank_file_path --mca/rmaps_rank_file_physical | VALUE | ranks are numbered and placed by --map-by.
      --mca/hwloc_base_cpu_list --mca/hwloc_base_cpu_set --mca/hwloc_base_slot_list --mca/hwloc_default_cpu_list | LIST | ranks use all allowed CPUs. Set I_MPI_PIN_PROCESSOR_LIST, or run jmpirun under taskset.
      --mca/rmaps_base_no_schedule_local --mca/orte_set_default_slots --mca/prte_set_default_slots --mca/orte_allocation_required --mca/orte_max_vm_size | VALUE | hosts and their slots come from --hosts, a host file or the scheduler.
      --mca/orte_tag_output --mca/orte_timestamp_output --mca/orte_xml_output --mca/orte_xml_file --mca/orte_xterm --mca/iof_base_redirect_app_stderr_to_stdout | VALUE | output is shaped by --label-format and --output-dir.
      --mca/orte_abort_on_non_zero_status --mca/orte_enable_recovery --mca/orte_max_restarts --mca/orte_allowed_exit_without_sync | VALUE | a failed rank ends the job, unless you give --keep-going.
      --mca/odls_base_sigkill_timeout --mca/ess_base_forward_signals --mca/ess_hnp_forward_signals | VALUE | jmpirun has its own rules for signals.
      --mca/orte_startup_timeout | SECONDS | the limit on reaching a host is --connect-timeout.
      --mca/orte_fork_agent --mca/orte_launch_agent --mca/prte_launch_agent --mca/plm_rsh_chdir --mca/plm_rsh_pass_libpath | VALUE | jmpirun starts its own agents. Put a wrapper before the program instead.
      --mca/orte_tmpdir_base --mca/orte_local_tmpdir_base --mca/orte_remote_tmpdir_base --mca/prte_tmpdir_base --mca/prte_local_tmpdir_base --mca/prte_remote_tmpdir_base | DIR | the job's folder is made in TMPDIR. Set that instead.

      REFUSED
      -IB -ib -RDMA -rdma -DAPL -dapl -OFI -ofi -TMI -tmi -PSM -psm -PSM2 -psm2 -MX -mx -TCP | | Choose the fabric with --provider, such as --provider mlx, psm2, verbs or tcp.
      --path -gpath | | Use -x PATH=FOLDERS, or give the program's full path.
      --unset-env --append-env --prepend-env -genvexcl -envexcl | | Use -x NAME=VALUE, or --forward-env with the names to keep.
      --preload-files --set-cwd-to-session-dir | | Put the files where every host sees them, and use --wdir. Jars are sent for you.
      --launch-agent --pmix-prefix --app-pmix-prefix | | Use --prefix for jmpirun's folder on the other hosts, and --mpi for the MPI library's.
      --debugger --tv -gdb -gdba -gdb-args --xterm --stop-on-exec --stop-in-init --stop-in-app | | Put the debugger before the program, or attach to a process that --show-ranks lists. For Java use -J-agentlib:jdwp=...
      -gtool -gtoolfile -aps -mps | | Put the tool before the program, with a lone : between the ranks that have it and the others.
      -trace -trace-imbalance -check_mpi -ilp64 | | Load the library with -x LD_PRELOAD=LIBRARY.
      --continuous --max-restarts | | A failed rank is not started again. Run jmpirun again from your script, by its exit code.
      --dvm --hnp --ompi-server -nameserver --system-server --singleton --keepalive --pset --report-uri --report-events | | Separate jobs cannot meet. Start the programs as one job, with a lone : between them.
      --report-pid | | The process is the one that your shell started: use $!.
      --index-argv-by-rank | | Read the rank from JMPIRUN_RANK.
      --xml --xml-file | | Use --label-format or --output-dir for the output, and --json for the plan.
      --runtime-options | | Use --timeout, --dry-run or --forward-env.
      """;

  static final List<ForeignFlag> FLAGS =
      TextTable.rows(
          TABLE,
          (heading, cells) ->
              new ForeignFlag(
                  words(cells[0]), words(cells[1]), Treatment.valueOf(heading), cells[2]));

  private ForeignFlagTable() {}
}
