# shellcheck shell=bash
# Podman in the place of a Docker engine.

: "${root:?is the checkout}"
LOGS=$root/.tools/lab/compose-logs
SECCOMP_HOST=unix:///run/lab/podman-seccomp.sock
export COMPOSE_PROJECT_NAME=postern DOCKER_HOST=unix:///run/lab/podman.sock DOCKER_CONFIG=/run/lab/docker
export COMPOSE_FILE=$root/docker-compose.yml:$root/compose/podman.yml COMPOSE_DISABLE_ENV_FILE=true
export POSTERN_POSTGRES_IMAGE=postern/lab-postgres:18 POSTERN_SETTINGS=/run/lab/settings POSTERN_APPARMOR=unconfined

# serve ADDRESS
serve() {
  podman system service --time 0 "$1" >>"$LOGS/podman.log" 2>&1 </dev/null &
  until [[ -S ${1#unix://} ]]; do
    kill -0 $! 2>/dev/null || fail "Podman's service ended; its output is in $LOGS/podman.log"
    sleep 0.2
  done
}

# Compose cannot hand Podman a seccomp profile. So a second service, on the same storage, has ours as its default, and
# creates the containers that are to have it.
start_engine() {
  serve "$DOCKER_HOST"
  sed "/^\[containers\]/a seccomp_profile = \"$root/compose/seccomp.json\"" "$CONTAINERS_CONF" >/run/lab/seccomp.conf
  CONTAINERS_CONF=/run/lab/seccomp.conf serve "$SECCOMP_HOST"
}

# Podman leaves health checks to systemd's timers, and a lab has no systemd.
run_health_checks() {
  local container
  while sleep 2; do
    for container in $(podman ps --quiet --filter health=starting --filter health=unhealthy); do
      podman healthcheck run "$container" || true
    done
  done &>/dev/null
}

compose_up() {
  local checks status=0
  run_health_checks &
  checks=$!
  {
    DOCKER_HOST=$SECCOMP_HOST docker-compose up --no-start --no-deps contract-svc controller-svc &&
      docker-compose up --detach --wait --wait-timeout 600
  } >>"$LOGS/compose.log" 2>&1 </dev/null || status=$?
  kill "$checks"
  ((status == 0)) || fail "docker-compose up failed: $(tail -n 1 "$LOGS/compose.log"). The logs are in $LOGS"
}

save_logs() { docker-compose logs --no-color >>"$LOGS/containers.log" 2>&1 </dev/null || true; }

compose_down() {
  save_logs
  docker-compose down >>"$LOGS/compose.log" 2>&1 </dev/null
}
