# Cilium's ipBlock never matches a node of the cluster, which is where an API server often runs.
apiVersion: cilium.io/v2
kind: CiliumNetworkPolicy
metadata:
  name: api-server
  namespace: space
spec:
  endpointSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [controller-svc, contract-svc]}
  egress:
    - toEntities: [kube-apiserver]
      toPorts:
        - ports: [{port: "443", protocol: TCP}, {port: "6443", protocol: TCP}]
