# shellcheck shell=bash
# Installs the benchmark's baselines into .tools/baselines, and runs it. See docs/performance.md.

: "${root:?is the checkout}"
BASELINES=$root/.tools/baselines

# provide_baseline VARIABLE PROGRAM: exports where the program is, on PATH or from conda-forge.
provide_baseline() {
  local program
  program=$(command -v "$2") || program=$BASELINES/$2/bin/$2
  if [[ ! -x $program ]] && on_path micromamba; then
    say "installing $2 from conda-forge into .tools/baselines"
    micromamba create --quiet --yes --prefix "$BASELINES/$2" --override-channels --channel conda-forge "$2" \
      >&2 </dev/null || rm -rf "${BASELINES:?}/$2"
  fi
  [[ -x $program ]] && export "$1=$program"
}

# provide_python_baseline VARIABLE PACKAGE==VERSION: exports the interpreter that has the package.
provide_python_baseline() {
  local home=$BASELINES/${2/==/-}
  if [[ ! -f $home/installed ]]; then
    say "installing $2 into .tools/baselines"
    "$POSTERN_PYTHON" -m venv --clear "$home" &&
      "$home/bin/python" -m pip install --quiet --disable-pip-version-check --only-binary=:all: "$2" &&
      touch "$home/installed" || return
  fi
  export "$1=$home/bin/python"
}

provide_node_server() {
  provide_node >&2 </dev/null
  export POSTERN_NODE_SERVER=$BASELINES/notion/node_modules/.bin/notion-mcp-server
  [[ -x $POSTERN_NODE_SERVER ]] || npm install --prefix "$BASELINES/notion" --loglevel error --ignore-scripts \
    --no-package-lock --no-audit --no-fund @notionhq/notion-mcp-server@2.5.2 >&2 </dev/null
}

bench_command() {
  local only='' lean=false
  build
  if [[ $* == isolation ]]; then
    choose_test_tools
    run_e2e -q -Dtest=IsolationBench
    return
  fi
  if [[ ${1:-} == --native ]]; then
    shift
    use_native
  fi
  if [[ ${1:-} == --local ]]; then
    shift
    lean=true
  fi
  for only; do
    [[ $only =~ ^(mcp|trivial|fetch|large|files|import|wrap|egress|sealed|growth)$ ]] ||
      usage "./postern bench [--native] [--local] [PART...], or ./postern bench isolation. The parts are in docs/performance.md"
  done
  only=$(IFS='|' && echo "$*")
  choose_test_tools
  provide_baseline POSTERN_NGINX nginx ||
    fail "nginx is missing, and it is the provider as well as a baseline. Put it, or micromamba, on PATH"
  provide_baseline POSTERN_VAULT vault || say "the baseline Vault is missing. Put it, or micromamba, on PATH"
  provide_python_baseline POSTERN_PUBLISHED_SDK shimpz==0.7.2 ||
    say "the baseline shimpz 0.7.2 is missing. It needs Python 3.14 and the package index"
  provide_python_baseline POSTERN_FASTMCP fastmcp==4.2.11 || say "the baseline FastMCP is missing. It needs the package index"
  [[ -n $only && $only != *import* ]] || provide_github_document
  [[ -n $only && $only != *wrap* ]] || provide_node_server
  run_e2e -q -Dtest=Bench "-Dpostern.bench.only=$only" "-Dpostern.bench.local=$lean"
}
