# shellcheck shell=bash
# Finds the ahead-of-time caches that fit this installation and this JDK.
#
# The JVM doesn't notice every change to a cache's jars, so a cache's folder holds a stamp with the
# modification time of each file that it was made from. Nor does it notice damage, on which it
# crashes, so the folder holds the caches' checksums too.

# Sets aot_inputs, and aot_folders: the installation's own folder, then the user's.
jmpirun_aot_places() {
  local name=${jmpirun_home:?}+${jmpirun_java_home:?}+$HOSTTYPE
  name=${name//[^A-Za-z0-9+]/}
  ((${#name} < 200)) || name=${name:0:100}${name: -100}
  aot_inputs=("$jmpirun_home"/lib/*.jar "$jmpirun_java_home/lib/modules")
  aot_folders=("$jmpirun_home/lib/aot/$name" "${XDG_CACHE_HOME:-${HOME-}/.cache}/jmpirun/aot/$name")
}

jmpirun_aot_is_fresh() {
  local input stamp
  for input in "${aot_inputs[@]}"; do
    stamp=$1/${input##*/}.stamp
    [[ -e $stamp && ! $stamp -nt $input && ! $stamp -ot $input ]] || return 1
  done
}

# Usage: jmpirun_aot_describe FOLDER COMMAND...
jmpirun_aot_describe() {
  cd -- "$1" && exec "${@:2}" {launcher,cluster,agent,ranks}.aot host-hints.sh 2>/dev/null
}

# Succeeds if the file holds the text and a line end.
jmpirun_aot_holds() {
  local content=
  { IFS= read -r -d '' content <"$1"; } 2>/dev/null
  [[ $content == "$2"$'\n' ]]
}

# Checksums take 15 ms, and 200 before coreutils 9. They are therefore compared only when a file's
# change time has moved, which any write does, and when aot_audit asks, for faults of the disk.
jmpirun_aot_is_intact() {
  local changes
  changes=$(jmpirun_aot_describe "$1" stat -c '%.9Z %s') || return 1
  [[ -z ${aot_audit-} ]] && jmpirun_aot_holds "$1/change-times" "$changes" && return
  if jmpirun_aot_holds "$1/checksums" "$(jmpirun_aot_describe "$1" cksum)"; then
    { echo "$changes" >"$1/change-times"; } 2>/dev/null || true
  else
    # Tells the launches that would not look.
    { true >"$1/change-times"; } 2>/dev/null
    return 1
  fi
}

# Sets aot_folder to a folder of usable caches.
jmpirun_find_aot() {
  jmpirun_aot_places
  for aot_folder in "${aot_folders[@]}"; do
    jmpirun_aot_is_fresh "$aot_folder" && jmpirun_aot_is_intact "$aot_folder" && return
  done
  return 1
}
