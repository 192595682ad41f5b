#!/usr/bin/env bash
# `./postern lab cluster`: gets everything that needs a network, then leaves it for the lab. See docs/testing.md.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/../..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/python.sh
source "$root/scripts/python.sh"
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/images.sh
source "$root/scripts/images.sh"
# shellcheck source=scripts/lab/namespace.sh
source "$root/scripts/lab/namespace.sh"
# shellcheck source=scripts/lab/base.sh
source "$root/scripts/lab/base.sh"
# shellcheck source=scripts/lab/cluster/suite.sh
source "$root/scripts/lab/cluster/suite.sh"

# Holds the process id of the command that runs the cluster, which keeps it locked.
OWNER=$root/.tools/lab/cluster.pid

export KUBECONFIG=/run/lab/kubeconfig KUBECACHEDIR=/var/cache/kubectl
# Debian keeps PostgreSQL's server programs off PATH.
PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

usage() {
  say "usage: ./postern lab cluster [--native | --jvm] [--keep]"
  say "       ./postern lab cluster exec COMMAND..."
  exit "$1"
}

check_tools() {
  local name needs=() conda="micromamba create --prefix DIR --channel conda-forge kubernetes-server=1.34"
  conda+=" kubernetes-client=1.34 etcd, then put DIR/bin on PATH"
  for name in etcd kubectl kubelet kube-{apiserver,controller-manager,scheduler,proxy}; do
    needs+=("$name=$conda")
  done
  for name in containerd socat; do
    needs+=("$name=apt-get install $name")
  done
  lab_needs "${needs[@]}" "dnsmasq=apt-get install dnsmasq-base" "initdb=apt-get install postgresql" \
    "/usr/lib/cni/bridge=apt-get install containernetworking-plugins"
}

enter() {
  local unshare=''
  ((EUID == 0)) || fail "entering the lab needs root. Run it with sudo"
  if [[ -f $OWNER ]] && ! flock --nonblock "$OWNER" true; then
    unshare=$(pgrep --parent "$(<"$OWNER")" --exact unshare) || true
  fi
  [[ -n $unshare ]] || fail "no cluster is up. Start one with ./postern lab cluster --keep"
  exec nsenter --target "$(pgrep --parent "$unshare")" --net --mount --pid --uts --ipc "--wdns=$PWD" \
    "$root/scripts/lab/cluster/enter.sh" "$@"
}

if [[ ${1:-} == exec ]]; then
  (($# > 1)) || usage 2
  enter "${@:2}"
fi

program=auto keep=false
for option; do
  case $option in
    --native | --jvm) program=${option#--} ;;
    --keep) keep=true ;;
    -h | --help) usage 0 ;;
    *) usage 2 ;;
  esac
done

check_tools
[[ $program != native ]] || require_native_executables
mkdir -p "${OWNER%/*}"
exec 8>>"$OWNER"
flock --nonblock 8 || fail "this checkout already runs a cluster, as process $(<"$OWNER"). Stop that one first"
echo $$ >"$OWNER"
rm -rf "$root/.tools/lab/logs"
mkdir "$root/.tools/lab/logs"

provide_image_contents
base_archive
# Besides being half of the comparison, this fetches what Maven needs in the lab.
maven_suite common/sandbox BubblewrapSandboxTest
in_lab "$root/scripts/lab/cluster/scenario.sh" "$program" "$keep"
