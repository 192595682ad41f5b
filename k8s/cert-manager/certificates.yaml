# The Space's own authority. It keeps its key when it is renewed, because a service reads what it trusts only at start.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: self-signed, namespace: space}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: space-authority, namespace: space}
spec:
  secretName: space-authority
  isCA: true
  commonName: Postern services
  duration: 87600h
  privateKey: {algorithm: ECDSA, rotationPolicy: Never}
  issuerRef: {name: self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: space-authority, namespace: space}
spec:
  ca: {secretName: space-authority}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: contract-svc, namespace: space}
spec:
  secretName: contract-svc-issued
  dnsNames: [contract-svc]
  privateKey: {algorithm: ECDSA, encoding: PKCS8, rotationPolicy: Always}
  issuerRef: {name: space-authority}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: egress-svc, namespace: space}
spec:
  secretName: egress-svc-issued
  dnsNames: [egress-svc]
  privateKey: {algorithm: ECDSA, encoding: PKCS8, rotationPolicy: Always}
  issuerRef: {name: space-authority}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: credential-svc, namespace: space}
spec:
  secretName: credential-svc-issued
  dnsNames: [credential-svc]
  privateKey: {algorithm: ECDSA, encoding: PKCS8, rotationPolicy: Always}
  issuerRef: {name: space-authority}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: controller-svc, namespace: space}
spec:
  secretName: controller-svc-issued
  dnsNames: [controller-svc]
  privateKey: {algorithm: ECDSA, encoding: PKCS8, rotationPolicy: Always}
  issuerRef: {name: space-authority}
