#!/usr/bin/env bash
# Removes every container and network, and makes them again. Only the volumes stay.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/../../..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/lab/compose/engine.sh
source "$root/scripts/lab/compose/engine.sh"

compose_down
[[ -z $(podman ps --all --quiet) ]] || fail "docker-compose down left a container"
echo "   docker-compose down: no container is left"
compose_up
echo "   docker-compose up: every container is healthy"
