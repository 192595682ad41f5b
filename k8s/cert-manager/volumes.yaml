apiVersion: apps/v1
kind: Deployment
metadata: {name: contract-svc, namespace: space}
spec:
  template:
    spec:
      volumes:
        - name: tls
          secret: {secretName: contract-svc-issued}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: egress-svc, namespace: space}
spec:
  template:
    spec:
      volumes:
        - name: tls
          secret: {secretName: egress-svc-issued}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: credential-svc, namespace: space}
spec:
  template:
    spec:
      volumes:
        - name: tls
          secret: {secretName: credential-svc-issued}
