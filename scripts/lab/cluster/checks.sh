# shellcheck shell=bash
# What the cluster itself must say about the deployed Space.

# rights ACCOUNT NAMESPACE: one line for each kind of resource that a service account of the Space may use.
rights() {
  kubectl auth can-i --list --no-headers --namespace "$2" --as "system:serviceaccount:$SPACE:$1" | tr -s ' ' | sort
}

# Compares every account with one that nothing mentions, so a right that nobody thought to ask about shows too.
check_least_rights() {
  local account namespace anyones own expected
  for namespace in "$SPACE"{,-run,-build} default kube-system; do
    anyones=$(rights unmentioned "$namespace")
    for account in "${MODULES[@]}" default; do
      own=$(rights "$account" "$namespace")
      own=$(comm -13 <(echo "$anyones") <(echo "$own"))
      case $account/$namespace in
        "controller-svc/$SPACE-run" | "contract-svc/$SPACE-build")
          expected=$(printf '%s\n' 'pods [] [] [create get list watch patch delete]' \
            'pods/exec [] [] [create get]' | sort)
          ;;
        *) expected='' ;;
      esac
      [[ $own == "$expected" ]] ||
        fail "in $namespace, $account should have the rights {$expected}, but has {$own}"
    done
  done
  echo "RBAC: controller-svc has Pods in $SPACE-run, contract-svc in $SPACE-build, and no account anything else"
}

check_pod_security() {
  local namespace answer
  for namespace in "$SPACE"{,-run,-build}; do
    answer=$(kubectl --namespace "$namespace" run plain --image "postern/runtime:$VERSION" --dry-run=server 2>&1) &&
      fail "$namespace admits a Pod that may run as root"
    [[ $answer == *'violates PodSecurity "restricted'* ]] || fail "$namespace does not enforce restricted: $answer"
  done
  echo "Pod Security: all three namespaces refuse a Pod that may run as root"
}

# The Pod that served the last call is still there, idle.
check_assistant_pod() {
  local pods
  pods=$(kubectl --namespace "$SPACE-run" get pods \
    --output 'jsonpath={.items[?(@.metadata.annotations.postern\.dev/assistant=="github")].metadata.name}')
  [[ -n $pods ]] || fail "the calls were answered, but $SPACE-run has no Pod of the Assistant github"
  echo "The Assistant github ran in $SPACE-run: $pods"
}

check_no_crash() {
  local crashed
  crashed=$(kubectl --namespace "$SPACE" get pods \
    --output 'jsonpath={.items[*].status.containerStatuses[?(@.restartCount>0)].image}')
  [[ -z $crashed ]] || fail "a replica crashed and was restarted: $crashed"
}
