#!/usr/bin/env bash
# Runs PostgreSQL with one role and one schema for each service that has data. With `ready`, says whether it is.
# The superuser has no password: it connects only from inside this container.
set -euo pipefail

if [[ ${1:-} == ready ]]; then
  pg_ctl status >/dev/null && grep -q '^ready' "$PGDATA/postmaster.pid"
  exit
fi

# offline DIRECTORY DATABASE: runs one statement a line while nothing listens, and logs none of them.
offline() {
  postgres --single -D "$1" -c exit_on_error=on -c log_min_error_statement=panic -c log_checkpoints=off \
    "$2" >/dev/null
}

ROLES=(postern_controller postern_contract postern_credential)

grants() {
  local role
  echo 'REVOKE ALL ON DATABASE postgres, template1, postern FROM PUBLIC'
  for role in "${ROLES[@]}"; do
    echo "CREATE ROLE $role LOGIN"
    echo "GRANT CONNECT ON DATABASE postern TO $role"
    echo "CREATE SCHEMA $role AUTHORIZATION $role"
  done
}

# A first start that is cut short leaves no half-made database behind.
if [[ ! -e $PGDATA ]]; then
  draft=$PGDATA.new
  rm -rf "$draft"
  initdb --pgdata="$draft" --auth=reject --encoding=UTF8 --locale=C --no-instructions >/dev/null
  printf '%s\n' 'local all postgres peer' 'host postern all all scram-sha-256' >"$draft/pg_hba.conf"
  offline "$draft" postgres <<<'CREATE DATABASE postern'
  offline "$draft" postern <<<"$(grants)"
  mv "$draft" "$PGDATA"
fi

passwords=
for role in "${ROLES[@]}"; do
  password=$(<"/secrets/$role")
  passwords+="ALTER ROLE $role PASSWORD '${password//\'/\'\'}'"$'\n'
done
# Not in a pipeline. After a crash the lock file names this very process, which PostgreSQL accepts only of its parent.
offline "$PGDATA" postern <<<"$passwords"

exec postgres --listen_addresses='*' --unix_socket_directories="$PGHOST" --max_connections=200 \
  --log_error_verbosity=terse
