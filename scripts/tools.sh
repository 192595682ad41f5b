# shellcheck shell=bash
# The tools that Postern needs: how to recognise each one, and how to get it.

RUN_TOOLS=(java maven python bubblewrap util-linux)

declare -A NEEDS=(
  [java]="a JDK, 17 or newer"
  [jre]="Java 17 or newer"
  [maven]="Maven 3.8.6 or newer"
  [python]="Python 3.11 or newer"
  [python3.14]="Python 3.14"
  [bubblewrap]="bubblewrap"
  [util-linux]="setpriv, setsid, unshare and flock"
  [venv]="Python's venv module, with pip"
  [shellcheck]="ShellCheck"
  [node]="Node.js 18 or newer, with npm"
  [chromium]="Chromium"
)
declare -A PACKAGES=(
  [java]=default-jdk-headless
  [jre]=default-jre-headless
  [maven]=maven
  [python]=python3
  [python3.14]=python3.14-venv
  [bubblewrap]=bubblewrap
  [util-linux]=util-linux
  [venv]=python3-venv
  [shellcheck]=shellcheck
  [node]=npm
  [chromium]=chromium
)

say() { printf 'postern: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

usage() {
  say "usage: $*"
  exit 2
}

on_path() { command -v "$1" >/dev/null; }

# Maven takes its JDK from JAVA_HOME, so everything else does too.
jdk_tool() { echo "${JAVA_HOME:+$JAVA_HOME/bin/}$1"; }

# Becomes the program in cli/. Java decodes arguments and file names by the locale, often plain C in a container.
run_program() {
  local archive=${root:?}/cli/target/postern.jsa sharing=()
  [[ ! -f $archive ]] || sharing=("-XX:SharedArchiveFile=$archive")
  LC_ALL=C.UTF-8 exec "$(jdk_tool java)" "@$root/jvm/cli.options" "${sharing[@]}" \
    "-Dpostern.root=$root" -jar "$root/cli/target/postern.jar" "$@"
}

# Prints the first interpreter that is new enough and has the modules named in $1.
find_python() {
  local name
  for name in python3 python3.{15..11}; do
    if "$name" -I -c "import $1; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

has() {
  case $1 in
    java) [[ $("$(jdk_tool javac)" -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)) ;;
    jre) [[ $("$(jdk_tool java)" -version 2>&1) =~ version\ \"([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)) ;;
    maven)
      [[ $(mvn -B -v 2>&1) =~ Maven\ ([0-9]+)\.([0-9]+)\.([0-9]+) ]] &&
        ((BASH_REMATCH[1] * 10000 + BASH_REMATCH[2] * 100 + BASH_REMATCH[3] >= 30806))
      ;;
    python) find_python sys >/dev/null ;;
    python3.14) python3.14 -V &>/dev/null ;;
    venv) find_python "sys, ensurepip" >/dev/null ;;
    bubblewrap) on_path bwrap ;;
    util-linux) on_path setpriv && on_path setsid && on_path unshare && on_path flock ;;
    shellcheck | chromium) on_path "$1" ;;
    node) on_path npm && [[ $(node -v 2>&1) =~ ^v([0-9]+) ]] && ((BASH_REMATCH[1] >= 18)) ;;
  esac
}

missing() {
  local tool
  for tool in "$@"; do
    has "$tool" || echo "$tool"
  done
}

remedy() {
  if [[ ($1 == java || $1 == jre) && -n ${JAVA_HOME:-} ]]; then
    echo "needs ${NEEDS[$1]}, and JAVA_HOME names none. Correct or unset JAVA_HOME"
  else
    echo "needs ${NEEDS[$1]}. On Debian 12, Ubuntu 24.04 or newer: apt-get install ${PACKAGES[$1]}"
  fi
}

# Installs whichever of the named tools are missing, or stops with what to install.
provide() {
  [[ $OSTYPE == linux* ]] || fail "Postern's sandbox needs Linux. Use a Linux virtual machine, or WSL 2 on Windows"
  local tool absent packages=() sudo=()
  mapfile -t absent < <(missing "$@")
  ((${#absent[@]})) || return 0
  for tool in "${absent[@]}"; do
    packages+=("${PACKAGES[$tool]}")
  done
  ((EUID == 0)) || sudo=(sudo)
  if on_path apt-get && { ((EUID == 0)) || on_path sudo; }; then
    say "installing what is missing: ${sudo[*]:+sudo }apt-get install ${packages[*]}"
    # One broken source fails the update, and need not fail the install. Errors are shown; progress is not.
    {
      "${sudo[@]}" apt-get -qq update || true
      "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${packages[@]}" ||
        say "apt-get failed"
    } >/dev/null </dev/null
    mapfile -t absent < <(missing "$@")
  fi
  for tool in "${absent[@]}"; do
    say "$(remedy "$tool")"
  done
  ((${#absent[@]} == 0)) || exit 1
}

# `doctor` for a machine that cannot run the program yet.
report_tools() {
  local tool ok status detail all=true lines=() checks=()
  if (($# > 1)) && [[ $* != "doctor --json" ]]; then
    say "usage: ./postern doctor [--json]"
    return 2
  fi
  for tool in "${RUN_TOOLS[@]}" build; do
    ok=true status=ok
    if [[ $tool == build ]]; then
      status=- detail="./postern demo builds Postern, after which doctor tries the sandbox and the ports too"
    elif has "$tool"; then
      detail=${NEEDS[$tool]}
    else
      ok=false status=FIX all=false detail=$(remedy "$tool")
    fi
    lines+=("$(printf '%-5s %-11s %s' "$status" "$tool" "$detail")")
    checks+=("{\"name\":\"$tool\",\"ok\":$ok,\"detail\":\"$detail\"}")
  done
  if (($# > 1)); then
    (IFS=, && echo "{\"ok\":$all,\"checks\":[${checks[*]}]}")
  else
    printf '%s\n' "${lines[@]}"
  fi
  "$all"
}
