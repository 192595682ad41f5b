# shellcheck shell=bash
# Builds the services and the command line, when their sources differ from those of the last build.

: "${root:?is the checkout}"
STAMP=$root/cli/target/sources.sha256

fingerprint() {
  (cd "$root" && find pom.xml .mvn schemas/openapi cli common ./*-svc examples/*-service sdk/src -type d \
    \( -name target -o -name __pycache__ -o -path '*/src/test' \) -prune -o -type f -printf '%p %s %T@\n') |
    LC_ALL=C sort | sha256sum
}

is_built() {
  local service
  for service in "$root"/*-svc "$root"/examples/*-service; do
    [[ -f $service/target/quarkus-app/quarkus-run.jar ]] || return 1
  done
  [[ -f $STAMP && $(<"$STAMP") == "$(fingerprint)" ]]
}

# Saves the classes that a command loads, so that later ones start sooner. This command finds no Space, and fails.
archive_classes() {
  local target=$root/cli/target
  POSTERN_URL='' POSTERN_HOME=$target/no-space "$(jdk_tool java)" "@$root/jvm/cli.options" \
    "-XX:ArchiveClassesAtExit=$target/new.jsa" -jar "$target/postern.jar" operation list none &>/dev/null || true
  [[ ! -f $target/new.jsa ]] || mv -f "$target/new.jsa" "$target/postern.jsa"
}

# Runs Maven up to `package`, and records which sources that was.
package() {
  local sources
  sources=$(fingerprint)
  rm -f "$STAMP"
  # Maven leaves a deleted resource behind, and Error Prone sees only what javac compiles. `mvn clean` would see to
  # both, but would take native executables with it.
  rm -rf "$root"/{.,common,examples}/*/target/{classes,test-classes,maven-status}
  (cd "$root" && mvn -B -ntp "$@" package </dev/null) && archive_classes && echo "$sources" >"$STAMP"
}

build() {
  is_built && return
  provide "${RUN_TOOLS[@]}"
  mkdir -p "$root/.tools"
  local log=$root/.tools/build.log
  (
    flock 9
    is_built && exit
    say "building. The first time, this downloads libraries and takes a few minutes"
    if ! package -Dmaven.test.skip=true -pl '!e2e' >"$log" 2>&1; then
      grep -m 12 -F '[ERROR]' "$log" >&2 || tail -n 12 "$log" >&2
      fail "the build failed; all of its output is in $log"
    fi
  ) 9>"$root/.tools/build.lock"
}
