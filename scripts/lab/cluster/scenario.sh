#!/usr/bin/env bash
# scenario.sh native|jvm|auto KEEP: everything that `./postern lab cluster` does inside the lab.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/../../..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/python.sh
source "$root/scripts/python.sh"
# shellcheck source=scripts/images.sh
source "$root/scripts/images.sh"
# shellcheck source=scripts/lab/base.sh
source "$root/scripts/lab/base.sh"
# shellcheck source=scripts/lab/tour.sh
source "$root/scripts/lab/tour.sh"
# shellcheck source=scripts/lab/cluster/daemon.sh
source "$root/scripts/lab/cluster/daemon.sh"
# shellcheck source=scripts/lab/cluster/certificates.sh
source "$root/scripts/lab/cluster/certificates.sh"
# shellcheck source=scripts/lab/cluster/control-plane.sh
source "$root/scripts/lab/cluster/control-plane.sh"
# shellcheck source=scripts/lab/cluster/network.sh
source "$root/scripts/lab/cluster/network.sh"
# shellcheck source=scripts/lab/cluster/node.sh
source "$root/scripts/lab/cluster/node.sh"
# shellcheck source=scripts/lab/cluster/database.sh
source "$root/scripts/lab/cluster/database.sh"
# shellcheck source=scripts/lab/cluster/space.sh
source "$root/scripts/lab/cluster/space.sh"
# shellcheck source=scripts/lab/cluster/checks.sh
source "$root/scripts/lab/cluster/checks.sh"
# shellcheck source=scripts/lab/cluster/suite.sh
source "$root/scripts/lab/cluster/suite.sh"

program=$1 keep=$2

finish() {
  local status=$?
  if ((status != 0)); then
    save_pod_logs
    say "the lab failed. The output of its programs and Pods is in $LOGS"
  fi
  if "$keep"; then
    say "the cluster stays up until Ctrl-C. In another terminal: ./postern lab cluster exec kubectl get pods -A"
    trap 'exit "$status"' INT TERM
    sleep infinity &
    wait $!
  fi
}
trap finish EXIT
trap 'trap - EXIT; exit 130' INT TERM

base_image
build_images podman "$BASE_IMAGE" "$program" >/dev/null

say "starting a one-node cluster, and PostgreSQL beside it"
make_bridge
make_certificates
start_control_plane
start_node
start_services
start_database
load_image "postern/runtime:$VERSION"
images=("${MODULES[@]/#/postern/}")
load_images "${images[@]/%/:$VERSION}"

say "applying k8s/"
prepare_stand_in
deploy_space
check_no_crash
check_least_rights
check_pod_security

tour "$SPACE_URL" "$OPERATOR_TOKEN" "$root/scripts/lab/cluster/rollout.sh" "$SPACE" restart
echo
check_no_crash
check_assistant_pod

POSTERN_TEST_KUBECONFIG=$KUBECONFIG maven_suite common/sandbox KubernetesSandboxTest --offline
wrapped_servers_in_pods
say "everything passed"
