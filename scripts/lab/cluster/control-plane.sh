# shellcheck shell=bash
# etcd, the API server with RBAC and its default admission (Pod Security among it), the controllers and the scheduler.

start_control_plane() {
  daemon etcd etcd --data-dir /var/lib/etcd --unsafe-no-fsync --heartbeat-interval 500 --election-timeout 2500
  daemon kube-apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --bind-address "$NODE" --advertise-address "$NODE" --service-cluster-ip-range "$SERVICE_NETWORK" \
    --tls-cert-file "$PKI/server.crt" --tls-private-key-file "$PKI/server.key" --client-ca-file "$PKI/ca.crt" \
    --authorization-mode RBAC --anonymous-auth=false \
    --service-account-issuer https://kubernetes.default.svc --service-account-key-file "$PKI/accounts.pub" \
    --service-account-signing-key-file "$PKI/accounts.key" \
    --kubelet-client-certificate "$PKI/admin.crt" --kubelet-client-key "$PKI/admin.key" \
    --kubelet-certificate-authority "$PKI/ca.crt" --kubelet-preferred-address-types InternalIP
  await kube-apiserver kubectl get --raw /readyz
  daemon kube-controller-manager kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false \
    --secure-port 0 --root-ca-file "$PKI/ca.crt" --service-account-private-key-file "$PKI/accounts.key" \
    --flex-volume-plugin-dir /var/lib/kubelet/volume-plugins --node-monitor-grace-period 5m
  daemon kube-scheduler kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0
  await kube-controller-manager kubectl get serviceaccount default
}
