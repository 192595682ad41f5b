# shellcheck shell=bash
# Builds the services as native executables. Each takes minutes, so one is built only when its own sources changed.

: "${root:?is the checkout}"
VERSION=0.2.0
SERVICES=(controller contract egress credential)
MODULES=("${SERVICES[@]/%/-svc}")

native_fingerprint() {
  local sources=(pom.xml common/{spec,service} "$1-svc")
  [[ $1 == egress ]] || sources+=(common/{database,crypto})
  [[ $1 != controller && $1 != credential ]] || sources+=(common/{audit,chain})
  [[ $1 == con* ]] || sources+=(common/outbound)
  [[ $1 != controller ]] || sources+=(common/{api,executor,review} schemas/openapi)
  [[ $1 != con* ]] || sources+=(common/sandbox)
  [[ $1 != contract ]] || sources+=(common/builder sdk/src)
  (cd "$root" && find "${sources[@]}" -type d \( -name target -o -name __pycache__ -o -path '*/src/test' \) -prune \
    -o -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
}

native_executable() { echo "$root/$1/target/$1-$VERSION-runner"; }

# Whether the service has a native executable that was built from its present sources.
has_native_executable() {
  local stamp=$root/$1/target/native.sha256
  [[ -x $(native_executable "$1") && -f $stamp && $(<"$stamp") == "$(native_fingerprint "${1%-svc}")" ]]
}

# copy_native_executable SERVICE FILE: the executable loads the JDK's libraries from its own directory.
copy_native_executable() {
  cp "$(native_executable "$1")" "$2"
  find "$root/$1/target" -maxdepth 1 -name 'lib*.so' -exec cp -t "${2%/*}" {} +
}

require_native_executables() {
  local service
  for service in "${MODULES[@]}"; do
    has_native_executable "$service" ||
      fail "$service has no native executable, or its sources have changed since. Run ./postern build --native"
  done
}

require_graalvm() {
  [[ $("${GRAALVM_HOME:-}/bin/native-image" --version 2>&1) =~ ^native-image\ 25 ]] ||
    fail "a native build needs GraalVM or Mandrel 25. Set GRAALVM_HOME to the folder that holds bin/native-image"
  on_path gcc || fail "native-image needs gcc and zlib's headers. On Debian or Ubuntu: apt-get install gcc zlib1g-dev"
}

# Builds the named services, or all four.
build_native() {
  local service sources log jdk=${JAVA_HOME:-}
  (($#)) || set -- "${SERVICES[@]}"
  for service; do
    [[ " ${SERVICES[*]} " == *" $service "* ]] || usage "./postern build --native [${SERVICES[*]}]"
  done
  # Quarkus prepares the image inside Maven, which must therefore run on the image's own Java version.
  [[ ! -x ${GRAALVM_HOME:-/nonexistent}/bin/javac ]] || jdk=$GRAALVM_HOME
  for service; do
    has_native_executable "$service-svc" && continue
    sources=$(native_fingerprint "$service") log=$root/.tools/native-$service.log
    require_graalvm
    say "building $service-svc natively. It needs 8 GB of memory, and 5 to 14 minutes on two cores"
    mkdir -p "$root/.tools"
    (cd "$root" && JAVA_HOME=$jdk mvn -B -ntp -pl "$service-svc" -am -Dmaven.test.skip=true \
      -Dquarkus.native.enabled=true package </dev/null >"$log" 2>&1) ||
      fail "the native build of $service-svc failed; its output is in $log"
    echo "$sources" >"$root/$service-svc/target/native.sha256"
  done
}
