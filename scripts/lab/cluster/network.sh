# shellcheck shell=bash
# The Pods' bridge, Services and their names. Nothing here enforces a NetworkPolicy.

make_bridge() {
  ip link add pods type bridge
  ip address add "$NODE/24" dev pods
  ip link set pods up
  ip route add "$SERVICE_NETWORK" dev pods
  mkdir /run/lab/cni
  cat >/run/lab/cni/pods.conflist <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "pods", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "$POD_NETWORK", "gateway": "$NODE"}}]}
END
}

# Keeps one hosts file for each Service, which dnsmasq reads as it appears.
publish_names() {
  local address name
  local line='{.spec.clusterIP} {.metadata.name}.{.metadata.namespace}.svc.cluster.local{"\n"}'
  # The API server ends every watch sooner or later.
  while sleep 1; do
    while read -r address name; do
      echo "$address $name" >"/run/lab/names/$name"
    done < <(kubectl get services --all-namespaces --watch --output "jsonpath=$line")
  done
}

start_services() {
  # The zeros keep kube-proxy from tuning connection tracking, part of which belongs to the host.
  daemon kube-proxy kube-proxy --kubeconfig "$KUBECONFIG" --proxy-mode iptables --cluster-cidr "$POD_NETWORK" \
    --conntrack-max-per-core 0 --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0 \
    --oom-score-adj 0
  mkdir /run/lab/names
  daemon names publish_names
  daemon dnsmasq dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts --local=/#/ \
    --hostsdir=/run/lab/names --bind-interfaces "--listen-address=$NODE"
  await kube-proxy kubectl --server "https://${SERVICE_NETWORK%0/24}1" --request-timeout 2s get --raw /readyz
}
