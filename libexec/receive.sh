# shellcheck shell=sh
# What a shell runs to take a copy of jmpirun. The head's AgentSender sends this, sets java_homes,
# and calls the functions. Each call ends with one answer, or with the shell's exit.

# A login may have exported these names.
unset cache agent java_homes

answer() { printf '\0jmpirun %s\0\n' "$1"; }

# The head reads lines of this shape as the reason why a host failed.
give_up() {
  echo "jmpirun-agent here: jmpirun is not installed there, and $1. Install it at the head's path," \
    "or name a folder with room in XDG_CACHE_HOME" >&2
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

# Usage: is_intact FOLDER DIGEST [MODE SIZE PATH]... FileBundle computes the same digest.
is_intact() (
  cd "$1" 2>/dev/null || exit
  digest=$2
  shift 2
  {
    printf '%s\n' "$@"
    while [ $# -gt 0 ]; do
      printf '%s\0' "$3"
      shift 3
    done | xargs -0 cat -- 2>/dev/null
  } | sha256sum | grep -q "^$digest"
)

# Usage: store FOLDER [MODE SIZE PATH]... Takes the files' bytes from standard input.
store() {
  root=$1
  shift
  while [ $# -gt 0 ]; do
    file=$root/$3
    [ -d "${file%/*}" ] || mkdir -p "${file%/*}" || return
    : >"$file" && chmod "$1" "$file" || return
    [ "$2" -eq 0 ] || dd iflag=fullblock bs="$2" count=1 of="$file" 2>/dev/null || return
    shift 3
  done
}

# Usage: provide KIND-DIGEST [MODE SIZE PATH]... The agent comes first, then perhaps a Java runtime.
provide() {
  [ "${cache-}" ] || choose_cache
  folder=$cache/$1 digest=${1#*-}
  shift
  if [ "${agent-}" ]; then java_homes=${java_homes-}:$folder; else agent=$folder/libexec/agent; fi
  # A folder appears whole, so one that is not intact has met a cleaner or a bad disk.
  [ ! -d "$folder" ] || is_intact "$folder" "$digest" "$@" || rm -rf "$folder"
  if [ ! -d "$folder" ]; then
    partial=$(mkdir -p "$cache" && mktemp -d "$folder.XXXXXX") || give_up "$cache cannot take a copy"
    trap 'rm -rf "$partial"' EXIT
    trap 'exit 125' HUP PIPE TERM
    answer absent
    store "$partial" "$@" || give_up "a copy could not be written to $cache"
    is_intact "$partial" "$digest" "$@" || give_up "the copy in $cache arrived damaged"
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
