#!/usr/bin/env bash
# scenario.sh native|jvm|auto: everything that `./postern lab compose` does inside the lab.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/../../..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/python.sh
source "$root/scripts/python.sh"
# shellcheck source=scripts/images.sh
source "$root/scripts/images.sh"
# shellcheck source=scripts/postgresql.sh
source "$root/scripts/postgresql.sh"
# shellcheck source=scripts/lab/base.sh
source "$root/scripts/lab/base.sh"
# shellcheck source=scripts/lab/tour.sh
source "$root/scripts/lab/tour.sh"
# shellcheck source=scripts/lab/compose/engine.sh
source "$root/scripts/lab/compose/engine.sh"
# shellcheck source=scripts/lab/compose/checks.sh
source "$root/scripts/lab/compose/checks.sh"

# Like the official image in what docker-compose.yml relies on: bash, the programs on PATH, the user and its directory.
postgres_image() {
  unpack_postgresql /run/lab/postgres/postgresql
  podman build --quiet --build-arg "BASE=$BASE_IMAGE" --tag "$POSTERN_POSTGRES_IMAGE" \
    --file "$root/scripts/lab/compose/postgres.Dockerfile" /run/lab/postgres >/dev/null
}

# As any operator would reach a private API.
write_settings() {
  local egress=$POSTERN_SETTINGS/egress-svc name
  for name in "${MODULES[@]}"; do
    install -D -m 644 /dev/null "$POSTERN_SETTINGS/$name/postern.properties"
  done
  install -m 644 "$STAND_IN_CA" "$egress/ca.pem"
  printf '%s\n' "postern.egress.host-map.\"api.github.com\"=$STAND_IN" postern.egress.ca-files=/etc/postern/ca.pem \
    >"$egress/postern.properties"
}

unset POSTERN_ADDRESS POSTERN_PORT POSTERN_PUBLIC_URL POSTERN_FRONT_SUBNET
rm -rf "$LOGS"
mkdir -p "$LOGS"

base_image
postgres_image
for name in "${MODULES[@]}"; do
  build_image podman "$BASE_IMAGE" "$name" "$1" >/dev/null
done
prepare_stand_in
write_settings
start_engine
trap save_logs EXIT

say "docker-compose up"
compose_up
check_confinement
check_seccomp
check_secrets
check_ways_out

export POSTERN_URL=http://127.0.0.1:8080
POSTERN_TOKEN=$(docker-compose run --rm secrets cat operator/token 2>>"$LOGS/compose.log" </dev/null)
install -D -m 600 /dev/stdin /run/lab/operator/token <<<"$POSTERN_TOKEN"
tour --downtime "$POSTERN_URL" /run/lab/operator/token "$root/scripts/lab/compose/restart.sh"
echo
say "the same operator token lists the operations from before and after"
POSTERN_TOKEN=$POSTERN_TOKEN "$root/postern" operation list demo
check_lost_key_ring
say "everything passed"
