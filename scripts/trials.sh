# shellcheck shell=bash
# The long runs that CI makes only in short, and the files that a release leaves behind. See docs/testing.md.

: "${root:?is the checkout}"

chaos_command() {
  local properties=(-Dpostern.chaos.{operations=20000,faults=100})
  local native=false name
  while (($#)); do
    if [[ $1 == --native ]]; then
      native=true
    elif [[ $1 =~ ^--(seed|operations|faults|kills)$ && ${2:-} =~ ^[0-9]{1,9}$ ]]; then
      name=${1#--}
      properties+=("-Dpostern.chaos.${name/kills/faults}=$2")
      shift
    else
      usage "./postern chaos [--native] [--seed N] [--operations N] [--faults N]"
    fi
    shift
  done
  build
  if "$native"; then use_native; fi
  choose_test_tools
  provide_node >&2 </dev/null
  run_e2e -q -Dtest=ChaosTest "${properties[@]}"
}

fuzz_command() {
  local seconds=600 target
  if [[ ${1:-} == --seconds && ${2:-} =~ ^[1-9][0-9]{0,6}$ ]]; then
    seconds=$2
    shift 2
  fi
  for target; do
    [[ $target =~ ^[a-z]+$ ]] || usage "./postern fuzz [--seconds N] [TARGET...]"
  done
  build
  run_e2e -q -Dtest=Fuzz "-Dpostern.fuzz.seconds=$seconds" "-Dpostern.fuzz.only=$(IFS='|' && echo "$*")"
}

freeze_command() {
  (($# == 0)) || usage "./postern freeze"
  on_path pg_dump || fail "this needs pg_dump on PATH, as new as the local Space's PostgreSQL"
  build
  provide_e2e_tools
  run_e2e -q -Dtest=Freeze
}
