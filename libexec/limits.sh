# shellcheck shell=bash
# Fits the JVM to the resource limits, or refuses those under which it would crash.

# Usage: jmpirun_refuse_limit FLAG WHAT_IT_ALLOWS WHAT_IS_NEEDED
jmpirun_refuse_limit() {
  echo "jmpirun: ulimit $1 allows $2 on $HOSTNAME, and jmpirun needs $3." \
    "Raise that limit, or the one that the scheduler sets for the job." >&2
  exit 125
}

# The limit counts the threads of all of the user's processes, except for root.
jmpirun_check_threads() {
  local needed=48 thread
  ((EUID != 0 && $1 < 2048)) || return 0
  for thread in /proc/[0-9]*/task/*; do
    [[ ! -O $thread ]] || needed=$((needed + 1))
  done
  (($1 >= needed)) || jmpirun_refuse_limit -u "$1 processes and threads" "$needed, besides those of the ranks"
}

# Under ulimit -v, the JVM would reserve most of the address space, and leave libpmix none.
jmpirun_fit_address_space() {
  (($1 >= 768)) || jmpirun_refuse_limit -v "$1 MiB of address space" 768
  heap=$((heap < $1 / 8 ? heap : $1 / 8))
  jmpirun_jvm_options+=(-XX:CompressedClassSpaceSize=32m -XX:ReservedCodeCacheSize=32m)
  # glibc would reserve 64 MiB for each thread that allocates.
  jmpirun_hide MALLOC_ARENA_MAX
  export MALLOC_ARENA_MAX=1
}

# Asking ulimit would take a subshell for each limit.
jmpirun_fit_limits() {
  local limits line soft hard heap=$((1 << 30)) # in MiB
  mapfile -t limits </proc/self/limits
  for line in "${limits[@]}"; do
    [[ ${line:26} =~ ^([0-9]{1,18})\ +([0-9]*) ]] || continue
    soft=${BASH_REMATCH[1]} hard=${BASH_REMATCH[2]}
    case $line in
      'Max open files '*)
        # The JVM raises the soft limit. From 56 up it gets far enough for OpenFiles to be exact.
        ((${hard:-56} >= 56)) ||
          jmpirun_refuse_limit -n "$hard open files" "100 for up to 8 ranks on a host, and more beyond that"
        ;;
      'Max stack size '*)
        # libpmix's threads get stacks of this size, and call into Java.
        ((soft >> 10 >= 256)) || jmpirun_refuse_limit -s "$((soft >> 10)) KiB of stack" 256
        ;;
      'Max data size '*)
        ((soft >> 20 >= 128)) || jmpirun_refuse_limit -d "$((soft >> 20)) MiB of data" 128
        # A heap that grew past the limit would crash the JVM.
        heap=$((heap < soft >> 22 ? heap : soft >> 22))
        ;;
      'Max address space '*) jmpirun_fit_address_space $((soft >> 20)) ;;
      'Max processes '*) jmpirun_check_threads "$soft" ;;
    esac
  done
  ((heap == 1 << 30)) || jmpirun_jvm_options+=("-Xmx$((heap < 2048 ? heap : 2048))m")
}
