# shellcheck shell=bash
# Starts a JVM that launches a job. The caller sets jmpirun_home.
#
# A JVM loads all of its ahead-of-time cache, so only a launch that names hosts gets the larger one,
# with SSH and TLS. The choice affects speed alone. The lists of flags and variables come from
# org.jmpirun.launcher.aot.HostHints.

# shellcheck source=libexec/start.sh
. "${jmpirun_home:?}/libexec/start.sh"

# Whether an option before the program names hosts.
jmpirun_options_name_hosts() {
  local word name values=0
  for word; do
    name=${word%%=*} name=${name#-} name=${name#-}
    [[ $host_variables != *" $name "* ]] || return 0
    if ((values > 0)); then
      # A variable and its value may be one word or two.
      [[ $word == *=* ]] && values=0 || values=$((values - 1))
    elif [[ $word != -* || $word == -- ]]; then
      return 1
    elif [[ $host_flags == *" $name "* ]]; then
      return 0
    elif [[ $two_values == *" $name "* ]]; then
      [[ $word == *=*=* ]] || { [[ $word == *=* ]] && values=1 || values=2; }
    elif [[ $word != *=* && $word != -J?* && $no_value != *" $name "* ]]; then
      values=1
    fi
  done
  return 1
}

# Usage: jmpirun_names_hosts HINTS_FILE ARGUMENT...
jmpirun_names_hosts() {
  local host_variables host_flags no_value two_values name file
  # shellcheck source=/dev/null
  . "$1" || return 0
  for name in $host_variables; do
    [[ -z ${!name-} ]] || return 0
  done
  for file in "${XDG_CONFIG_HOME:-${HOME-}/.config}/jmpirun/jmpirun.conf" "$jmpirun_home/etc/jmpirun.conf"; do
    [[ -f $file && -r $file ]] || continue
    while IFS=$'= \t' read -r name _ || [[ -n $name ]]; do
      name=${name#$'\xef\xbb\xbf'} name=${name#--}
      [[ $host_flags != *" ${name,,} "* ]] || return 0
    done <"$file"
  done
  jmpirun_options_name_hosts "${@:2}"
}

# Usage: jmpirun_launch MAIN_CLASS ARGUMENT...
jmpirun_launch() {
  jmpirun_prepare
  if [[ -z $aot_folder ]] || jmpirun_names_hosts "$aot_folder/host-hints.sh" "${@:2}"; then
    jmpirun_cache=cluster
    # Only the optimizing compiler uses the CPU's AES instructions. It waits for more work than the
    # logins give it, and does without profiles, which would cost 8 logins 40 ms of CPU.
    jmpirun_jvm_options+=(-XX:TieredStopAtLevel=4 -XX:Tier4InvocationThreshold=100000
      -XX:Tier4MinInvocationThreshold=20000 -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=1000000
      -XX:-C1Profile{Calls,Branches,VirtualCalls,InlinedCalls,Checkcasts} -XX:TypeProfileLevel=0)
    # This starts work for SSH early, which "-H localhost:4" would pay for in vain.
    [[ -z $aot_folder || $* == *localhost* ]] || jmpirun_jvm_options+=(-Djmpirun.namesHosts=true)
  fi
  jmpirun_exec "$@"
}
