# shellcheck shell=bash
# Starts one of jmpirun's commands in a JVM. The caller sets jmpirun_home.

# shellcheck source=libexec/java.sh
. "${jmpirun_home:?}/libexec/java.sh"
# shellcheck source=libexec/aot.sh
. "$jmpirun_home/libexec/aot.sh"
# shellcheck source=libexec/limits.sh
. "$jmpirun_home/libexec/limits.sh"

# A caller may add to these. Each figure is what "jmpirun -n 2 true" loses without the option.
jmpirun_jvm_options=(
  -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xlog:disable -XX:+UnlockDiagnosticVMOptions
  # 16 ms: a launch needs no collection. NewRatio lets the young generation grow with a large job.
  -Xms20m -XX:NewSize=12m -XX:NewRatio=6
  # 50 ms of CPU, and 10 of time, on compiling code that a launch is soon done with.
  -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
  -XX:Tier0InvokeNotifyFreqLog=12
  # 6 ms on patching the cache's pages, and 11 on compiling by its profiles.
  -XX:ArchiveRelocationMode=0 -XX:-AOTReplayTraining
  # 18 ms on the classes that reflection and method handles would generate.
  -Djdk.reflect.useNativeAccessorOnly=true -Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1
  # 25 ms, in which the JDK would open every jar to look for a provider.
  -Djava.nio.channels.spi.SelectorProvider=sun.nio.ch.EPollSelectorProvider
  # Standard output is the job's, or an agent's link to its head.
  -XX:+DisplayVMOutputToStderr
  --enable-native-access=ALL-UNNAMED "-Djmpirun.home=$jmpirun_home"
)

# Keeps variables from our own JVM; org.jmpirun.base.ThisProcess gives them back to the ranks.
jmpirun_hide() {
  local name
  for name; do
    export "_JMPIRUN_HIDDEN_$name=${!name+=}${!name-}"
    unset "$name"
  done
}

# Our JVM hosts libpmix, which must not take itself for a client of the launcher that started us.
jmpirun_prepare_pmix() {
  local name
  for name in "${!PMIX_@}"; do
    [[ $name == PMIX_MCA_* || $name == *PREFIX ]] || jmpirun_hide "$name"
  done
  if [[ ! -v PMIX_MCA_gds ]]; then
    jmpirun_hide PMIX_MCA_gds
    export PMIX_MCA_gds=hash
  fi
}

jmpirun_require_build() {
  [[ -f $jmpirun_home/lib/jmpirun-launcher.jar ]] && return
  echo "jmpirun: $jmpirun_home is not built yet. Run $jmpirun_home/bin/quickstart." >&2
  exit 125
}

# Finds the JVM, and sets aot_folder to its caches or to nothing.
jmpirun_prepare() {
  jmpirun_require_build
  jmpirun_require_java java
  jmpirun_fit_limits
  # Now and then a launch reads the caches through. Thousands of agents should not.
  aot_audit=
  [[ ${0##*/} == agent ]] || ((RANDOM % 64)) || aot_audit=yes
  [[ ${JMPIRUN_AOT-} != off ]] && jmpirun_find_aot && return
  aot_folder=
  if [[ ${JMPIRUN_AOT-} != off && ${0##*/} != agent ]]; then
    # In a session of its own and orphaned at once, so that it is no part of this job.
    (JMPIRUN_JAVA_HOME=$jmpirun_java_home setsid -f nice -n 19 "$jmpirun_home/libexec/build-aot" \
      --background) </dev/null &>/dev/null 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&- || true
  fi
}

# The JVM resolves file names against its own text of the working folder, which must be UTF-8.
jmpirun_prepare_folder() {
  if ! pwd -P &>/dev/null; then
    echo "jmpirun: the working folder has been removed. Change to one that exists." >&2
    exit 125
  fi
  local PWD=$PWD OLDPWD
  cd -P . 2>/dev/null || true
  [[ $PWD != *[![:ascii:]]* ]] || (LC_ALL=C.UTF-8 && [[ $PWD =~ ^.*$ ]]) ||
    jmpirun_jvm_options+=(-Duser.dir=/proc/self/cwd)
}

# Usage: jmpirun_start MAIN_CLASS ARGUMENT...
jmpirun_start() {
  jmpirun_prepare
  jmpirun_exec "$@"
}

jmpirun_exec() {
  [[ -z $aot_folder ]] ||
    jmpirun_jvm_options+=("-XX:AOTCache=$aot_folder/${jmpirun_cache:-launcher}.aot" "-Djmpirun.aot=$aot_folder")
  jmpirun_hide LC_ALL HWLOC_PLUGINS_PATH JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  jmpirun_prepare_pmix
  jmpirun_prepare_folder
  # A closed stream's number would go to the first file that the JVM opens.
  [[ -e /dev/fd/0 ]] || exec </dev/null
  [[ -e /dev/fd/1 ]] || exec >/dev/null
  [[ -e /dev/fd/2 ]] || exec 2>/dev/null
  # QuitSignal explains why descriptor 3 must not be one of the JVM's files.
  [[ -e /dev/fd/3 ]] || exec 3</dev/null
  # In the C locale the JVM can't open a file whose name isn't ASCII.
  # hwloc's plug-ins would load GPU drivers, which take over the JVM's signal handlers.
  LC_ALL=C.UTF-8 HWLOC_PLUGINS_PATH=/nonexistent exec "$jmpirun_java_home/bin/java" "${jmpirun_jvm_options[@]}" \
    -cp "$jmpirun_home/lib/jmpirun-launcher.jar" "$@"
}
