# shellcheck shell=bash
# Every check of the project, those of the shell and Python code beside those of the Java code.

: "${root:?is the checkout}"
VENV=$root/.tools/venv

# Exports the interpreter and the uv that the tests use.
choose_test_tools() {
  rm -f "$root"/.tools/*.failed
  provide_build_tools || [[ ${CI:-} != true ]] || fail "with CI=true the tests need both uv and Python 3.14"
  if has_python; then
    POSTERN_PYTHON=$(readlink -f "$PYTHON")
    has_uv && export POSTERN_UV=$UV
  else
    POSTERN_PYTHON=$(command -v "$(find_python "sys, ensurepip")")
  fi
  export POSTERN_PYTHON
}

provide_e2e_tools() {
  choose_test_tools
  provide_mcp_clients
  provide_browser
  provide_s3_server
  provide_gitea
  provide_vault
  provide_deployment_tools
}

provide_python_tools() {
  local wanted=$root/sdk/requirements-dev.txt
  if ! cmp -s "$wanted" "$VENV/requirements.txt" || ! "$VENV/bin/pytest" --version &>/dev/null ||
    [[ $("$VENV/bin/python" -V) != "$("$POSTERN_PYTHON" -V)" ]]; then
    say "installing Ruff, mypy and pytest into .tools/venv"
    "$POSTERN_PYTHON" -m venv --clear "$VENV"
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check -r "$wanted"
    cp "$wanted" "$VENV/requirements.txt"
  fi
}

# The scripts that Java code carries and runs.
resources() { find common/*/src/main/resources -name "$1"; }

check_example() (
  cd "$1" || exit
  local sources=(actions)
  [[ ! -d lib ]] || sources+=(lib)
  say "mypy and pytest: $1"
  MYPYPATH=$root/sdk/src "$VENV/bin/mypy" --strict --explicit-package-bases \
    --cache-dir "$root/.tools/mypy/$1" "${sources[@]}"
  [[ ! -d tests ]] || PYTHONPATH=$root/sdk/src "$VENV/bin/pytest" -q -p no:cacheprovider tests
)

check_scripts() {
  say "ShellCheck"
  shellcheck --external-sources postern .ci/run scripts/*.sh scripts/lab/{,*/}*.sh {images,compose}/*.sh
  resources '*.sh' | xargs shellcheck
  say "Ruff"
  "$VENV/bin/ruff" check .
  "$VENV/bin/ruff" format --check .
  say "mypy: the sandbox's scripts"
  resources '*.py' | xargs "$VENV/bin/mypy" --strict --cache-dir "$root/.tools/mypy/resources" scripts/skipped.py
  say "mypy and pytest: sdk"
  "$VENV/bin/mypy" --strict sdk/src
  PYTHONPATH=$root/sdk/src "$VENV/bin/pytest" -q -rs sdk/tests
  local manifest
  for manifest in examples/*/shimpz.toml; do
    check_example "${manifest%/*}"
  done
}

forget_reports() { rm -rf "$root"/{.,common,examples}/*/target/surefire-reports; }

list_skipped() { "$POSTERN_PYTHON" "$root/scripts/skipped.py" "$root"; }

# run_tests [--quick]: the quick run starts no service, so it needs neither their packages nor a browser.
run_tests() {
  cd "$root" || exit
  local log=$root/.tools/scripts.log options=() scripts failed=false
  if (($#)); then
    choose_test_tools
    options=("-Pquick" -Dquarkus.build.skip=true)
  else
    provide_e2e_tools
  fi
  provide_python_tools
  forget_reports
  check_scripts >"$log" 2>&1 &
  scripts=$!
  say "Maven: formatting, static analysis and the Java tests"
  package -Plint --threads 2 "${options[@]}" || failed=true
  (($# == 0)) || rm -f "$STAMP"
  wait "$scripts" || failed=true
  cat "$log"
  list_skipped
  ! "$failed" || fail "a check failed; see above"
  say "everything passed"
}

# Runs suites of e2e/ on the services as they are built.
run_e2e() {
  (cd "$root" && mvn -B -ntp -pl e2e -am -Dquarkus.build.skip=true -Dsurefire.failIfNoSpecifiedTests=false "$@" \
    package </dev/null)
}

# Makes run_e2e start the native executables.
use_native() {
  build_native
  POSTERN_NATIVE=$(IFS=, && echo "${SERVICES[*]}")
  export POSTERN_NATIVE
}

run_native_tests() {
  build
  use_native
  provide_e2e_tools
  forget_reports
  run_e2e '-Dtest=dev/postern/e2e/**/*Test'
  list_skipped
  say "every e2e suite passed on the native executables"
}

run_large_tests() {
  build
  choose_test_tools
  provide_node >&2 </dev/null
  provide_github_document
  provide_stripe_mock
  run_e2e -Dtest=LargeDocuments,MorePublishedServers
}
