# shellcheck shell=bash
# The certificates of the cluster itself. Its programs share one administrator's identity; only Pods are held to RBAC.

PKI=/run/lab/pki

new_key() { openssl genpkey -quiet -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out "$PKI/$1.key"; }

# issue NAME SUBJECT EXTENSION
issue() {
  new_key "$1"
  openssl req -x509 -key "$PKI/$1.key" -CA "$PKI/ca.crt" -CAkey "$PKI/ca.key" -subj "$2" \
    -addext basicConstraints=CA:FALSE -addext "$3" -out "$PKI/$1.crt"
}

make_certificates() {
  mkdir "$PKI"
  new_key ca
  new_key accounts
  openssl pkey -in "$PKI/accounts.key" -pubout -out "$PKI/accounts.pub"
  openssl req -x509 -key "$PKI/ca.key" -subj '/CN=Postern lab' -out "$PKI/ca.crt"
  issue server /CN=lab "subjectAltName=IP:$NODE,IP:${SERVICE_NETWORK%0/24}1,DNS:kubernetes.default.svc"
  issue admin /O=system:masters/CN=admin extendedKeyUsage=clientAuth
  {
    kubectl config set-cluster lab "--server=https://$NODE:6443" "--certificate-authority=$PKI/ca.crt" --embed-certs
    kubectl config set-credentials admin "--client-certificate=$PKI/admin.crt" "--client-key=$PKI/admin.key" \
      --embed-certs
    kubectl config set-context lab --cluster=lab --user=admin
    kubectl config use-context lab
  } >/dev/null
}
