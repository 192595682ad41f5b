# shellcheck shell=bash
# Deploys k8s/ by the steps of docs/deploying.md. The lab's only change is the way to the stand-in provider.

: "${root:?is the checkout}"
SPACE=postern
OVERLAY=/var/lib/overlay
OPERATOR_TOKEN=$OVERLAY/secrets/operator.token
# The command line sends a token in the clear only to loopback, so the lab's Ingress is a relay from there.
SPACE_URL=http://127.0.0.1:8080

write_overlay() {
  "$root/postern" k8s init "$OVERLAY" --name "$SPACE" --host postern.example.com --registry localhost/postern \
    --database "postgresql://$NODE:5432/postern" --database-ca "$PKI/ca.crt" --database-network "$NODE" \
    --api-server-network "$NODE" --api-server-port 6443 >/dev/null
  cp "$STAND_IN_CA" "$OVERLAY/stand-in.pem"
  sed -i 's/files: \[postern.properties\]/files: [postern.properties, stand-in.pem]/' "$OVERLAY/kustomization.yaml"
  cat >>"$OVERLAY/postern.properties" <<END
postern.egress.host-map."api.github.com"=$STAND_IN
postern.egress.ca-files=/etc/postern/operator/stand-in.pem
END
}

deploy_space() {
  write_overlay
  sql owner postern <"$OVERLAY/secrets/roles.sql"
  kubectl apply --warnings-as-errors --kustomize "$OVERLAY" >"$LOGS/apply.log"
  "$root/scripts/lab/cluster/rollout.sh" "$SPACE"
  local controller
  controller=$(kubectl --namespace "$SPACE" get service controller-svc --output 'jsonpath={.spec.clusterIP}')
  daemon relay socat TCP-LISTEN:8080,bind=127.0.0.1,fork,reuseaddr,nodelay "TCP:$controller:8080,nodelay"
  await relay socat /dev/null TCP:127.0.0.1:8080
  printf '%s\n' "POSTERN_URL=$SPACE_URL" "POSTERN_TOKEN=$(<"$OPERATOR_TOKEN")" >/run/lab/space.env
}

# Leaves what a failure needs explaining with, since the Pods end with the lab.
save_pod_logs() {
  kubectl get events --all-namespaces >"$LOGS/events.log" 2>&1 || true
  cp --dereference /var/log/containers/*.log "$LOGS" 2>/dev/null || true
}
