# The openings that depend on the cluster. Add one for a private API, a proxy or a collector of traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: database
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [controller-svc, contract-svc, credential-svc]}
  policyTypes: [Egress]
  egress:
    - to: [{ipBlock: {cidr: "10.0.1.0/24"}}]
      ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: api-server
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [controller-svc, contract-svc]}
  policyTypes: [Egress]
  egress:
    - to: [{ipBlock: {cidr: "10.0.0.1/32"}}]
      ports: [{port: 6443}]
