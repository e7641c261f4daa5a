# shellcheck shell=bash
# Installs what a checkout needs, and builds it. The caller sets jmpirun_home.

# shellcheck source=libexec/java.sh
. "${jmpirun_home:?}/libexec/java.sh"

say() { echo "jmpirun setup: $*" >&2; }

fail() {
  say "$*"
  exit 1
}

has() { command -v "$1" >/dev/null; }

can_use_apt() { ((EUID == 0)) && has apt-get; }

# Installs those of the Debian packages that are missing.
apt_install() {
  local package missing=()
  for package; do
    # Newer releases add t64 to some libraries' names.
    [[ $(dpkg-query -W -f ' ${db:Status-Status}' "$package" "${package}t64" 2>/dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing with apt: ${missing[*]}"
  apt-get update -qq
  apt_install_without_daemons "${missing[@]}"
}

# Debian would start the daemons of sshd, Slurm and Grid Engine, now and at every boot. The tests
# start their own, in namespaces.
apt_install_without_daemons() (
  local policy=/usr/sbin/policy-rc.d file
  if [[ ! -e $policy ]]; then
    trap 'rm -f /usr/sbin/policy-rc.d' EXIT
    printf '#!/bin/sh\nexit 101\n' >$policy
    chmod +x $policy
  fi
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" </dev/null >/dev/null || exit
  while read -r file; do
    [[ $file != /etc/init.d/* ]] || update-rc.d "${file##*/}" disable &>/dev/null ||
      say "$file may start at boot"
  done < <(dpkg-query --listfiles "$@" 2>/dev/null)
)

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# Usage: conda_install FOLDER PACKAGE...
conda_install() {
  local folder=$1 conda
  shift
  # The mark comes last, so that an interrupted installation is done again.
  [[ -f $folder/.complete && $(<"$folder/.complete") == "$*" ]] && return
  conda=$(conda_program) ||
    fail "$* must be installed. Put micromamba, mamba or conda on the PATH, and run this again."
  say "installing from conda-forge into $folder: $*"
  rm -rf -- "$folder"
  "$conda" create --quiet --yes --override-channels --channel conda-forge --prefix "$folder" "$@" >/dev/null
  echo "$*" >"$folder/.complete"
}

install_java() {
  if ! jmpirun_find_java javac; then
    conda_install "$jmpirun_data/jdk" 'openjdk=25'
    jmpirun_require_java javac
  fi
  export JAVA_HOME=$jmpirun_java_home
  has mvn && return
  if can_use_apt; then
    apt_install maven
  else
    conda_install "$jmpirun_data/maven" maven
    PATH=$PATH:$jmpirun_data/maven/bin
  fi
}

install_mpi() {
  if can_use_apt; then
    # gcc builds the recorder.
    apt_install gcc libc6-dev openmpi-bin libopenmpi-dev libpmix2 libfabric1 libucx0 hwloc libdw1
  elif has ompi_info; then
    say "using the Open MPI on the PATH: $(command -v ompi_info)"
  else
    conda_install "$jmpirun_data/runtime" openmpi libpmix libfabric ucx libhwloc
  fi
}

# What only the tests use. Without root, the tests that need Debian's packages are skipped.
install_test_parts() {
  local mailer=()
  if can_use_apt; then
    apt_install gfortran mpich libmpich-dev python3-mpi4py shellcheck tcsh fish openssh-server \
      openssh-client slurmctld slurmd slurm-client munge iproute2 nftables procps man-db \
      pocl-opencl-icd ocl-icd-libopencl1 oclgrind strace libmpj-java prottest faketime
    # Grid Engine depends on a mail program. This one is the smallest, and runs no server.
    [[ -e /usr/sbin/sendmail ]] || mailer=(dma)
    apt_install "${mailer[@]}" gridengine-master gridengine-exec
    # Either kind of module command will do, and they exclude each other.
    [[ -d /usr/share/lmod ]] || apt_install environment-modules
  elif ! has shellcheck; then
    conda_install "$jmpirun_data/test/tools" shellcheck
    PATH=$PATH:$jmpirun_data/test/tools/bin
  fi
  conda_install "$jmpirun_data/test/openmpi5" 'openmpi=5'
  conda_install "$jmpirun_data/test/py-spy" py-spy
  conda_install "$jmpirun_data/test/mpich5" 'mpich=5'
  [[ $HOSTTYPE != x86_64 ]] || conda_install "$jmpirun_data/test/nvrtc" 'cuda-nvrtc=13.0'
  [[ $HOSTTYPE != x86_64 ]] || conda_install "$jmpirun_data/test/intel" impi_rt
}

maven() { (cd "$jmpirun_home" && mvn --batch-mode --no-transfer-progress "$@"); }
