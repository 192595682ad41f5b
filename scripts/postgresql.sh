# shellcheck shell=bash
# The PostgreSQL build that comes as a Maven dependency of cli/.

: "${root:?is the checkout}"

postgresql_jar() { compgen -G "$root/cli/target/lib/embedded-postgres-binaries-linux-*.jar" | sort -V | tail -n 1; }

# unpack_postgresql DIRECTORY: makes bin/, lib/ and share/ there.
unpack_postgresql() (
  local jar python
  jar=$(postgresql_jar) python=$(find_python sys)
  mkdir -p "$1"
  cd "$1" || exit
  "$python" -I -m zipfile --extract "$jar" packed
  "$python" -I -m tarfile --extract packed/*.txz .
  rm -r packed
  chmod -R u=rwX,go=rX .
)
