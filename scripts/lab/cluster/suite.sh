# shellcheck shell=bash
# The contract suite that both sandboxes must pass.

: "${root:?is the checkout}"

# sandbox_suite CLASS [MAVEN_OPTION...]: a suite that was wholly skipped has proved nothing, so that is a failure too.
sandbox_suite() {
  local log=$root/.tools/lab/logs/$1.log summary
  say "running $1"
  if ! (cd "$root" && mvn -B -ntp "${@:2}" -pl common/sandbox -am "-Dtest=$1" \
    -Dsurefire.failIfNoSpecifiedTests=false test) >"$log" 2>&1 </dev/null; then
    grep -m 12 -F '[ERROR]' "$log" >&2 || true
    fail "$1 failed; all of its output is in $log"
  fi
  summary=$(grep -o 'Tests run: .*' "$log" | tail -n 1) || true
  if [[ ! $summary =~ run:\ ([0-9]+).*Skipped:\ ([0-9]+) ]] || ((BASH_REMATCH[1] == BASH_REMATCH[2])); then
    fail "$1 ran no test; all of its output is in $log"
  fi
  echo "$1: $summary"
}
