# shellcheck shell=sh
# What a shell runs to take a copy of jmpirun. The head's AgentSender sends this, sets java_homes
# and head_cache_home, and calls the functions. Each call ends with one answer, or with the shell's exit.

# A login may have exported these names.
unset cache agent java_homes head_cache_home
uid=$(id -u)

answer() { printf '\0jmpirun %s\0\n' "$1"; }

# The head reads lines of this shape as the reason why a host failed.
give_up() {
  echo "jmpirun-agent here: jmpirun is not installed there, and $1. Install it at the head's path," \
    "or name a folder with room in XDG_CACHE_HOME" >&2
  exit 125
}

# Another user could have made it, or a link of that name, to have us run their code.
# shellcheck disable=SC3067
is_own_folder() { [ -d "$1" ] && [ -O "$1" ] && [ "$(stat -c %u "$1")" = "$uid" ]; }

# Whether other users may rename what a folder holds, and so swap a copy after it has been checked.
# A group of the user's own name has no other member.
is_open_to_others() {
  case $(stat -L -c '%A %G' "$1") in
    ?????????[tT]*) return 1 ;;
    ????????w*) return 0 ;;
    ?????w????" $(id -un 2>/dev/null)") return 1 ;;
    ?????w*) return 0 ;;
    *) return 1 ;;
  esac
}

# In a subshell, since ranks inherit this shell's umask.
make_own_folder() (
  umask 077
  mkdir -p "$1" 2>/dev/null && is_own_folder "$1" && ! is_open_to_others "${1%/*}/"
)

use_cache() { make_own_folder "$1" && chmod 700 "$1" 2>/dev/null && [ -w "$1" ] && cache=$1; }

# Usage: use_cache_in CACHE_HOME. Of the users who share one, only the first has the usual name.
use_cache_in() {
  case $1 in /*) ;; *) return 1 ;; esac
  { make_own_folder "$1/jmpirun" && use_cache "$1/jmpirun/sent"; } || use_cache "$1/jmpirun.sent.$uid"
}

# In a container, the home may be read-only or missing.
choose_cache() {
  use_cache_in "${head_cache_home-}" || use_cache_in "${XDG_CACHE_HOME-}" ||
    use_cache_in "${HOME:+$HOME/.cache}" || use_cache "${TMPDIR:-/tmp}/jmpirun.sent.$uid" ||
    give_up "neither its cache folder nor ${TMPDIR:-/tmp}/jmpirun.sent.$uid can take a copy that others cannot replace"
}

# Usage: choose_shared_cache CACHE_HOME. For the head itself: answers with the cache's path in there.
choose_shared_cache() {
  use_cache_in "$1" ||
    give_up "$1 has no folder of yours that can take a copy, or others may write there without the sticky bit"
  answer "${cache#"$1"/}"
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

# Usage: may_run FOLDER DIGEST [MODE SIZE PATH]...
may_run() { is_own_folder "$1" && is_intact "$@"; }

# Usage: store FOLDER [MODE SIZE PATH]... Takes the files' bytes from standard input.
store() (
  umask 077
  root=$1
  shift
  while [ $# -gt 0 ]; do
    file=$root/$3
    [ -d "${file%/*}" ] || mkdir -p "${file%/*}" || return
    : >"$file" && chmod "$1" "$file" || return
    [ "$2" -eq 0 ] || dd iflag=fullblock bs="$2" count=1 of="$file" 2>/dev/null || return
    shift 3
  done
)

# Usage: provide KIND-DIGEST [MODE SIZE PATH]... The agent comes first, then perhaps a Java runtime.
provide() {
  [ "${cache-}" ] || choose_cache
  folder=$cache/$1 digest=${1#*-}
  shift
  if [ "${agent-}" ]; then java_homes=${java_homes-}:$folder; else agent=$folder/libexec/agent; fi
  # A folder appears whole, so one that is not intact has met a cleaner or a bad disk.
  if [ -e "$folder" ] && ! may_run "$folder" "$digest" "$@"; then
    rm -rf "$folder"
    # A host that shares the cache may have replaced it by now.
    [ ! -e "$folder" ] || may_run "$folder" "$digest" "$@" ||
      give_up "$folder is damaged or another user's, and cannot be removed"
  fi
  if [ ! -e "$folder" ]; then
    partial=$(mktemp -d "$folder.XXXXXX") || give_up "$cache cannot take a copy"
    trap 'rm -rf "$partial"' EXIT
    trap 'exit 125' HUP PIPE TERM
    answer absent
    store "$partial" "$@" || give_up "a copy could not be written to $cache"
    is_intact "$partial" "$digest" "$@" || give_up "the copy in $cache arrived damaged"
    # Hosts that share a home race for this, and the first wins.
    mv -T "$partial" "$folder" 2>/dev/null || may_run "$folder" "$digest" "$@" ||
      give_up "the copy could not be moved to $folder"
    rm -rf "$partial"
    trap - EXIT HUP PIPE TERM
  fi
  answer 'done'
}

find_java() {
  if bash "$agent" "$java_homes" --find-java </dev/null 2>/dev/null; then answer 'done'; else answer absent; fi
}

start_agent() { exec bash "$agent" "$java_homes"; }
