# shellcheck shell=sh
# What a remote shell runs on a host that has no jmpirun. The head's AgentSender sends this, sets
# java_homes, and calls the functions. Each call ends with one answer, or with the shell's exit.

answer() { printf '\0jmpirun %s\0\n' "$1"; }

# The head reads lines of this shape as the reason why a host failed.
give_up() {
  echo "jmpirun-agent here: jmpirun is not installed there, and $1. Install it at the head's path," \
    "or name a folder with room in XDG_CACHE_HOME there" >&2
  exit 125
}

# In a container, the home may be read-only or missing. In /tmp, another user could have made ours.
choose_cache() {
  cache=${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/jmpirun/sent
  mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ] && return
  cache=${TMPDIR:-/tmp}/jmpirun.sent.$(id -u)
  mkdir -m 700 "$cache" 2>/dev/null
  # shellcheck disable=SC3067
  if [ ! -O "$cache" ] || [ -L "$cache" ]; then give_up "neither its home nor $cache can take a copy"; fi
}

# Usage: is_whole FOLDER [MODE SIZE PATH]...
is_whole() {
  root=$1
  shift
  while [ $# -gt 0 ]; do
    [ -f "$root/$3" ] || return
    shift 3
  done
}

# Usage: store FOLDER [MODE SIZE PATH]... Takes the files' bytes from standard input.
store() {
  root=$1
  shift
  while [ $# -gt 0 ]; do
    file=$root/$3
    mkdir -p "${file%/*}" && : >"$file" && chmod "$1" "$file" || return
    [ "$2" -eq 0 ] || dd iflag=fullblock bs="$2" count=1 of="$file" 2>/dev/null || return
    [ "$(wc -c <"$file")" -eq "$2" ] || return
    shift 3
  done
}

# Usage: provide NAME [MODE SIZE PATH]... The agent comes first, and then perhaps a Java runtime.
provide() {
  choose_cache
  folder=$cache/$1
  shift
  if [ "${agent-}" ]; then java_homes=${java_homes-}:$folder; else agent=$folder/libexec/agent; fi
  # A folder appears whole, so one that is not has lost files to a cleaner.
  [ ! -d "$folder" ] || is_whole "$folder" "$@" || rm -rf "$folder"
  if [ ! -d "$folder" ]; then
    partial=$(mktemp -d "$folder.XXXXXX") || give_up "$cache cannot take a copy"
    trap 'rm -rf "$partial"' EXIT
    trap 'exit 125' HUP PIPE TERM
    answer absent
    store "$partial" "$@" || give_up "a copy could not be written to $cache"
    # Hosts that share a home race for this, and the first wins.
    mv -T "$partial" "$folder" 2>/dev/null || rm -rf "$partial"
    trap - EXIT HUP PIPE TERM
  fi
  answer 'done'
}

find_java() {
  if bash "$agent" "$java_homes" --find-java </dev/null 2>/dev/null; then answer 'done'; else answer absent; fi
}

start_agent() { exec bash "$agent" "$java_homes"; }
