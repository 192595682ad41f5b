# shellcheck shell=bash
# Builds the services as native executables. Each takes minutes, so one is built only when its own sources changed.

: "${root:?is the checkout}"
SERVICES=(controller contract egress credential)

native_fingerprint() {
  local sources=(pom.xml common/{spec,service} "$1-svc")
  [[ $1 == egress ]] || sources+=(common/database)
  [[ $1 != con* ]] || sources+=(common/sandbox)
  [[ $1 != contract ]] || sources+=(common/builder sdk/src)
  (cd "$root" && find "${sources[@]}" -type d \( -name target -o -name __pycache__ -o -path '*/src/test' \) -prune \
    -o -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
}

require_graalvm() {
  [[ $("${GRAALVM_HOME:-}/bin/native-image" --version 2>&1) =~ ^native-image\ 25 ]] ||
    fail "a native build needs GraalVM or Mandrel 25. Set GRAALVM_HOME to the folder that holds bin/native-image"
  on_path gcc || fail "native-image needs gcc and zlib's headers. On Debian or Ubuntu: apt-get install gcc zlib1g-dev"
}

# Builds the named services, or all four.
build_native() {
  local service sources stamp log jdk=${JAVA_HOME:-}
  (($#)) || set -- "${SERVICES[@]}"
  for service; do
    [[ " ${SERVICES[*]} " == *" $service "* ]] || usage "./postern build --native [${SERVICES[*]}]"
  done
  # Quarkus prepares the image inside Maven, which must therefore run on the image's own Java version.
  [[ ! -x ${GRAALVM_HOME:-/nonexistent}/bin/javac ]] || jdk=$GRAALVM_HOME
  for service; do
    sources=$(native_fingerprint "$service")
    stamp=$root/$service-svc/target/native.sha256 log=$root/.tools/native-$service.log
    if [[ -f $stamp && $(<"$stamp") == "$sources" ]] && compgen -G "${stamp%/*}/*-runner" >/dev/null; then
      continue
    fi
    require_graalvm
    say "building $service-svc natively. It needs 8 GB of memory, and 7 to 14 minutes on two cores"
    mkdir -p "$root/.tools"
    (cd "$root" && JAVA_HOME=$jdk mvn -B -ntp -pl "$service-svc" -am -Dmaven.test.skip=true \
      -Dquarkus.native.enabled=true package </dev/null >"$log" 2>&1) ||
      fail "the native build of $service-svc failed; its output is in $log"
    echo "$sources" >"$stamp"
  done
}
