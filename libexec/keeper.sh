# shellcheck shell=sh
# Cleans up a host when a job's agent is gone, even by SIGKILL: stdin is a pipe that only the agent
# holds. The rest comes in variables, so that a "pkill -f jmpirun" does not match this process.
#
#   JOB_FOLDER, SHM_FOLDER   folders to remove; the second may be empty
#   JOB_MARK                 a pattern for a NAME=VALUE in the environment of all this agent's ranks
#   JOB_START                in seconds since 1970

trap '' HUP INT QUIT TERM TSTP USR1 USR2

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

set -- "${JOB_FOLDER:?}" ${SHM_FOLDER:+"$SHM_FOLDER"}
groups=' '
while read -r verb value; do
  case $verb in
    started) groups="$groups$value " ;;
    ended) groups="${groups%% "$value" *} ${groups#* "$value" }" ;;
    remove) set -- "$@" "$value" ;;
    unfinalized) remove_segments ;;
    killed) exec rm -rf -- "$@" ;;
  esac
done
kill_job
remove_segments
exec rm -rf -- "$@"
