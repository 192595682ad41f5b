#!/usr/bin/env bash
# Runs a command in a kept lab, with Podman, the sandbox's tests and the postern command all pointed at it.
set -euo pipefail

export CONTAINERS_CONF=${BASH_SOURCE[0]%/*}/../containers.conf POSTERN_TEST_KUBECONFIG=$KUBECONFIG
if [[ -f /run/lab/space.env ]]; then
  set -a
  # shellcheck source=/dev/null
  source /run/lab/space.env
  set +a
fi
exec "$@"
