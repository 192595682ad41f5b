# For clusters with Cilium. List it before ../naming. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - api-server.yaml
