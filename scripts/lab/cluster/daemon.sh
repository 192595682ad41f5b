# shellcheck shell=bash
# The lab's long-running programs. Nothing stops them: they end with the lab.

: "${root:?is the checkout}"
LOGS=$root/.tools/lab/logs
# The node's address, which is also the Pods' gateway, their DNS server and their PostgreSQL.
NODE=10.200.0.1
POD_NETWORK=10.200.0.0/24
SERVICE_NETWORK=10.201.0.0/24
export NODE POD_NETWORK SERVICE_NETWORK

# daemon NAME COMMAND...
daemon() { "${@:2}" >"$LOGS/$1.log" 2>&1 </dev/null & }

# await NAME COMMAND...: waits up to three minutes for COMMAND to succeed, which shows that the daemon NAME is up.
await() {
  local deadline=$((SECONDS + 180))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || fail "$1 did not come up; its output is in $LOGS/$1.log"
    sleep 1
  done
}
