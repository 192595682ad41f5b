# Nothing passes unless a policy below, or one of the overlay's, admits it. Assistant Pods get no opening at all:
# exec reaches them through the kubelet, not over the Pod network.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: space
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: space-run
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: space-build
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: controller-svc
  namespace: space
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: controller-svc}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {postern/ingress: "true"}}
      ports: [{port: 8080}]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: contract-svc}}
      ports: [{port: 7081}]
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: egress-svc}}
      ports: [{port: 7082}]
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: credential-svc}}
      ports: [{port: 7083}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: egress-svc
  namespace: space
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: egress-svc}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: controller-svc}}
      ports: [{port: 7082}]
  egress:
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: contract-svc}}
      ports: [{port: 7081}]
    - to:
        - podSelector: {matchLabels: {app.kubernetes.io/name: credential-svc}}
      ports: [{port: 7083}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: contract-svc
  namespace: space
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: contract-svc}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: controller-svc}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: egress-svc}}
      ports: [{port: 7081}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: credential-svc
  namespace: space
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: credential-svc}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: controller-svc}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: egress-svc}}
      ports: [{port: 7083}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: metrics
  namespace: space
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [controller-svc, contract-svc, egress-svc, credential-svc]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {postern/metrics: "true"}}
      ports: [{port: health}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dns
  namespace: space
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [controller-svc, contract-svc, egress-svc, credential-svc]}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
          podSelector: {matchLabels: {k8s-app: kube-dns}}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# The package index, providers and R2: HTTPS to public addresses.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: internet
  namespace: space
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [contract-svc, egress-svc, credential-svc]}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock:
            cidr: 2000::/3
      ports: [{port: 443}]
