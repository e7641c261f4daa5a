# shellcheck shell=sh
# Cleans up a host when a job's agent is gone, even by SIGKILL: stdin is a pipe that only the agent
# holds. The rest comes in variables, so that a "pkill -f jmpirun" does not match this process.
#
#   JOB_FOLDER, SHM_FOLDER   folders to remove; the second may be empty
#   JOB_MARK                 a pattern for a NAME=VALUE in the environment of all this agent's ranks
#   JOB_START                in seconds since 1970
#   PROCESS_SCOPE            names this boot and this container, as each folder's .owner file does

trap '' HUP INT QUIT TERM TSTP USR1 USR2 ABRT ALRM XCPU XFSZ VTALRM PROF PWR SYS

kill_job() {
  for group in $groups; do
    kill -s KILL -- "-$group"
  done
  # Those that left their rank's group. One may fork while we look, so look again.
  for _ in 1 2 3 4 5; do
    marked=$(LC_ALL=C grep -lszx -e "${JOB_MARK:?}" /proc/[0-9]*/environ | cut -d / -f 3)
    [ -n "$marked" ] || break
    # shellcheck disable=SC2086
    kill -s KILL $marked
  done
}

# These libraries can't be told where to put their shared memory, and only MPI_Finalize removes it.
# A segment that is younger than the job, and that no process has open or mapped, was the job's.
remove_segments() {
  find /dev/shm/ -maxdepth 1 -type f -user "$(id -u)" -newermt "@${JOB_START:?}" \
    \( -name 'mpich_sh*' -o -name 'Intel_MPI_*' -o -name 'psm[23]_shm*' \) |
    while read -r segment; do
      { ls -l /proc/[0-9]*/fd/; cat /proc/[0-9]*/maps; } | grep -qF "$segment" || rm -f "$segment"
    done
}

# Removes what this user's jobs left when their keepers were killed too. A folder is abandoned only
# if its agent ran where we can see it, and neither that agent nor any of its ranks still runs.
remove_abandoned() {
  for folder in "${JOB_FOLDER%/*}"/jmpirun-* /dev/shm/jmpirun-*; do
    # shellcheck disable=SC3067
    if [ -O "$folder" ] && [ ! -L "$folder" ] && read -r scope agent <"$folder/.owner" &&
      [ "$scope" = "${PROCESS_SCOPE:?}" ] && [ ! -d "/proc/$agent" ]; then
      name=${folder##*/}
      LC_ALL=C grep -qszx "JMPIRUN_JOB_FOLDER=.*/${name%-shm}" /proc/[0-9]*/environ && continue
      (JOB_START=$(($(stat -c %Y "$folder/.owner") - 1)) && remove_segments)
      rm -rf -- "$folder"
    fi
  done
}

# Usage: watch_lease BEATS SECONDS
# Ends an agent that is stopped or stuck, whose ranks the head is about to replace. It counts beats
# and not time, so that a host that is suspended as a whole goes on afterwards. SIGURG renews the
# lease and SIGWINCH pauses it: sleep ignores both.
watch_lease() {
  missed=0 step=1
  trap 'missed=0 step=1' URG
  trap 'step=0' WINCH
  # Renewals come through the keeper, so the lease ends with it.
  while sleep "$2" && kill -0 $$; do
    missed=$((missed + step))
    if [ "$missed" -ge "$1" ]; then
      kill -s KILL "$PPID"
      # An agent that is stuck in the kernel keeps its end of the pipe.
      kill_job
      return
    fi
  done
}

# The keeper has a process group of its own, which holds the lease's watcher too.
remove_and_exit() {
  [ -n "$watcher" ] || exec rm -rf -- "$@"
  rm -rf -- "$@"
  kill -s KILL 0
}

groups=' '
watcher=
remove_abandoned </dev/null
set -- "${JOB_FOLDER:?}" ${SHM_FOLDER:+"$SHM_FOLDER"}
while read -r verb value; do
  case $verb in
    started) groups="$groups$value " ;;
    ended) groups="${groups%% "$value" *} ${groups#* "$value" }" ;;
    remove) set -- "$@" "$value" ;;
    unfinalized) remove_segments ;;
    lease)
      watch_lease "${value% *}" "${value#* }" &
      watcher=$!
      ;;
    renew) kill -s URG "$watcher" ;;
    pause) kill -s WINCH "$watcher" ;;
    kill) kill_job ;;
    killed) remove_and_exit "$@" ;;
  esac
done
kill_job
remove_segments
remove_and_exit "$@"
