package org.jmpirun.launcher.compat;

import java.util.List;
import org.jmpirun.launcher.compat.ForeignFlag.Treatment;

/**
 * The flags of Open MPI's, Hydra's and Intel MPI's launchers that are not also ours. A row is
 * {@code names | values | text}, under the name of its {@link Treatment}. Any name takes one dash
 * or two.
 */
final class ForeignFlagTable {
  private static final String TABLE =
      """
      TAKEN
      -c | N | -n N
      --npernode -perhost -grr | N | --ppn N
      --pernode -rr | | --ppn 1
      --npersocket | N | --map-by ppr:N:socket
      --ppr | POLICY | --map-by ppr:POLICY
      --bynode | | --map-by node
      --byslot | | --map-by slot
      --bycore | | --map-by core
      --bind-to-core | | --bind-to core
      --bind-to-socket | | --bind-to socket
      --cpus-per-proc | N | --cpus-per-rank N
      --use-hwthread-cpus | | --hardware-threads
      -gpus-per-proc | COUNT | --gpus-per-rank COUNT --isolate-gpus
      -hostlist -hosts-group | LIST | --hosts LIST
      -machine -machinesfile | FILE | --hostfile FILE
      -launcher | KIND | --bootstrap KIND
      -rmk | KIND | --genv I_MPI_HYDRA_RMK=KIND
      -bootstrap-exec -launcher-exec | PROGRAM | --ssh-command PROGRAM
      -bootstrap-exec-args | WORDS | --ssh-args WORDS
      --gmca --omca --gomca --prtemca | KEY VALUE | --mca KEY VALUE
      --pmixmca | KEY VALUE | -x PMIX_MCA_KEY=VALUE
      --gpmixmca | KEY VALUE | --genv PMIX_MCA_KEY=VALUE
      --set-env | NAME=VALUE | -x NAME=VALUE
      -genvall | | --forward-env all
      -envall | | --envlist all
      -genvnone | | --forward-env none
      -envnone | | --envlist none
      -genvlist | NAMES | --forward-env NAMES
      --fwd-environment | | --forward-env all
      --wd | DIR | --wdir DIR
      --spawn-timeout | TIME | --connect-timeout TIME
      --enable-recovery --continuous -disable-auto-cleanup | | --keep-going
      --tag-output | | --output tag
      --timestamp-output | | --output timestamp
      --merge-stderr-to-stdout | | --output merge-stderr-to-stdout
      --xml | | --output xml
      -prepend-timestamp | | --label-format '%D : '
      -prepend-pattern | PATTERN | --label-format PATTERN
      -outfile-pattern -outfile | PATTERN | --output-pattern PATTERN
      -errfile-pattern -errfile | PATTERN | --error-pattern PATTERN
      --output-directory | DIR | --output-tree DIR
      --report-bindings --display-allocation --display-map -print-rank-map --output-proctable | | --show-ranks
      --display-devel-allocation --display-devel-map --display-diffable-map --display-topo | | --show-ranks
      --display | WHAT | --show-ranks
      -print-all-exitcodes | | --show-exit-codes
      --do-not-launch | | --dry-run
      -prot | | --debug 2
      -v --verbose | | --debug 5
      -d --debug-devel --debug-daemons | | --debug 10
      -info | | --version
      -skip-launch-node | | --nolocal
      --slot-list | LIST | --cpu-list LIST
      -enable-x | | --ssh-command 'ssh -X'
      -aps | | --exec-agent aps
      -mps | | --exec-agent 'aps --collection-mode=omp,mpi'
      -ilp64 | | --prepend-env LD_PRELOAD libmpi_ilp64.so
      -trace-imbalance | | --prepend-env LD_PRELOAD libVTim.so
      --pmix-prefix --app-pmix-prefix | DIR | -x PMIX_PREFIX=DIR --prepend-env LD_LIBRARY_PATH DIR/lib
      --stream-buffering | N | --mca ompi_stream_buffering N
      --initial-errhandler | NAME | --mca mpi_initial_errhandler NAME
      --display-comm | | --mca ompi_display_comm mpi_init
      --display-comm-finalize | | --mca ompi_display_comm mpi_finalize

      DEPENDS
      -dev | DEVICE | MPJ Express's niodev, hybdev and mxdev are --default-hostfile machines, if that file exists. multicore and native are dropped.
      -psl | BYTES | MPJ Express's limit for sends that never wait becomes a property of the ranks' JVM.
      -s | | Before ranks, all or none it is --stdin. Otherwise --preload-binary.
      --tune --am --amca | FILE | A tuning file is --tuning-bin FILE. A file of Open MPI parameters becomes --mca and -x.
      --prefix | DIR | Open MPI's folder goes before the ranks' PATH and LD_LIBRARY_PATH, and is --mpi DIR. Any other is our own option.
      --launch-agent | COMMAND | The words before orted or prted are --exec-agent.
      --debug | | Refused without a level, which asks Open MPI for a debugger. Otherwise our own option.
      --runtime-options --rtos | LIST | Each item is the flag of its name. recoverable is --keep-going, and error-nonzero-status=false is --ignore-exit-codes.
      -trace | | Preloads the library that follows, else I_MPI_JOB_TRACE_LIBS, else libVT.so.
      -check_mpi | | Preloads the library that follows, else I_MPI_JOB_CHECK_LIBS, else libVTmc.so.
      --xterm | RANKS | These ranks, or all for -1, run under xterm -e. A final ! keeps the windows open.
      --forward-signals | LIST | none is --no-signal-forwarding. Otherwise ranks get every signal that Open MPI can forward.
      -ckpoint | STATE | off is dropped. Otherwise refused.
      -binding | SETTINGS | Its pin, cell, map, domain, order and offset become I_MPI_PIN variables.
      -cpu-bind | BINDING | list:0-1:2,5 is --bind-to user:0-1,2+5. Any other value is one of I_MPI_PIN_DOMAIN.

      IGNORED
      -jar | | A jar is known by its name.
      -dport -mpjport -mxboardnum -headnodeip -src | VALUE | MPJ Express's daemons are not used, and jars are sent anyway.
      --allow-run-as-root | | Root may run jobs.
      -branch-count | N | Hosts start in parallel.
      --noprefix --no-app-prefix -hybrid-hosts --hetero-nodes | | Each host is surveyed for itself.
      --novm --do-not-resolve --fwd-mpirun-port --enable-instant-on-support --use-regexp --set-sid --no-ready-msg -pmi-port -disable-hostname-propagation | | These steer the other launcher's daemons.
      --personality -demux -topolib --cartofile --cf --gpu-support | VALUE | These steer the other launcher's daemons.
      --leave-session-attached --debug-daemons-file --show-progress | | An agent's errors, and a slow start, are always shown.
      --get-stack-traces --report-state-on-timeout | | --timeout always shows the ranks' stacks.
      --disable-recovery -enable-auto-cleanup --report-child-jobs-separately | | A failed rank ends the job, unless you give --keep-going.
      -q --quiet -silent-abort -disable-x --no-aggregate-help | | Only notices and errors are printed, and X11 is not forwarded.
      -ordered-output | | Lines are never torn.


      REFUSED
      -yarn | | Name the hosts with --hosts or a host file.
      -IB -ib -RDMA -rdma -DAPL -dapl -OFI -ofi -TMI -tmi -PSM -psm -PSM2 -psm2 -MX -mx -TCP | | Intel MPI has dropped them too. Choose the fabric with --provider, such as --provider mlx, psm2, verbs or tcp.
      --debugger --tv -gdb -gdba -gdb-args --stop-on-exec --stop-in-init --stop-in-app | | Put the debugger before the program, or attach to a process that --show-ranks lists. For Java use -J-agentlib:jdwp=...
      --dvm --hnp --ompi-server -nameserver --system-server --singleton --keepalive --report-uri --report-events | | Separate jobs cannot meet. Start the programs as one job, with a lone : between them.
      """;

  static final List<ForeignFlag> FLAGS = ForeignFlag.rowsOf(TABLE);

  private ForeignFlagTable() {}
}
