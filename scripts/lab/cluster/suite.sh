# shellcheck shell=bash
# The suites that both sandboxes must pass.

: "${root:?is the checkout}"

# maven_suite MODULE CLASS [OPTION...]: a suite that was wholly skipped has proved nothing, so that is a failure too.
maven_suite() {
  local log=$root/.tools/lab/logs/$2.log summary
  say "running $2"
  if ! (cd "$root" && mvn -B -ntp "${@:3}" -pl "$1" -am "-Dtest=$2" \
    -Dsurefire.failIfNoSpecifiedTests=false package) >"$log" 2>&1 </dev/null; then
    grep -m 12 -F '[ERROR]' "$log" >&2 || true
    fail "$2 failed; all of its output is in $log"
  fi
  summary=$(grep -o 'Tests run: .*' "$log" | tail -n 1) || true
  if [[ ! $summary =~ run:\ ([0-9]+).*Skipped:\ ([0-9]+) ]] || ((BASH_REMATCH[1] == BASH_REMATCH[2])); then
    fail "$2 ran no test; all of its output is in $log"
  fi
  echo "$2: $summary"
}

# Wrapped servers, from their build to their calls, on a Space of the tests' own whose sandbox is this cluster.
wrapped_servers_in_pods() {
  kubectl create namespace wrapped >/dev/null
  kubectl label namespace wrapped pod-security.kubernetes.io/enforce=restricted >/dev/null
  POSTERN_TEST_SETTINGS=$(printf '%s\n' postern.sandbox.{kind=kubernetes,kubernetes.namespace=wrapped} \
    "postern.sandbox.kubernetes.image=postern/runtime:$VERSION" \
    quarkus.kubernetes-client.{"api-server-url=https://$NODE:6443","ca-cert-file=$PKI/ca.crt",client-key-algo=EC} \
    quarkus.kubernetes-client.client-{"cert-file=$PKI/admin.crt","key-file=$PKI/admin.key"}) \
    maven_suite e2e HostileServerTest --offline -Dquarkus.build.skip=true
}
