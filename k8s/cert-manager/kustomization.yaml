# Has cert-manager issue and renew the services' certificates. List it before ../naming. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - certificates.yaml

patches:
  - path: trust.yaml
    target: {kind: Deployment}
  - path: volumes.yaml
