# shellcheck shell=bash
# PostgreSQL as an operator would have it: outside the cluster, TLS only, and a database whose owner is no superuser.

DATABASE_FILES=/var/lib/postgresql

start_database() {
  local unprivileged=(setpriv --reuid 65534 --regid 65534 --clear-groups env --chdir /)
  issue database /CN=database "subjectAltName=IP:$NODE"
  install -d -o 65534 -g 65534 "$DATABASE_FILES"
  install -o 65534 -g 65534 -m 600 "$PKI"/database.{key,crt} "$DATABASE_FILES"
  "${unprivileged[@]}" initdb --no-sync --no-locale --encoding UTF8 --username postgres "$DATABASE_FILES/data" \
    &>"$LOGS/initdb.log" || fail "initdb failed; its output is in $LOGS/initdb.log"
  printf '%s\n' 'local all all trust' "hostssl all all $POD_NETWORK scram-sha-256" >"$DATABASE_FILES/data/pg_hba.conf"
  daemon postgres "${unprivileged[@]}" postgres -D "$DATABASE_FILES/data" -h "$NODE" -k "$DATABASE_FILES" \
    -c ssl=on -c "ssl_cert_file=$DATABASE_FILES/database.crt" -c "ssl_key_file=$DATABASE_FILES/database.key"
  await postgres pg_isready --host "$DATABASE_FILES"
  sql postgres postgres <<<'CREATE ROLE owner LOGIN CREATEROLE; CREATE DATABASE postern OWNER owner;'
}

# sql ROLE DATABASE <SCRIPT
sql() { psql --no-psqlrc --quiet --set ON_ERROR_STOP=on --host "$DATABASE_FILES" --username "$1" "$2"; }
