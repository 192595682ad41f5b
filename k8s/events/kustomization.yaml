# One Redpanda node for a Space's events. List it before ../naming, and supply the Secret `redpanda`. See docs/operating.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - redpanda.yaml
  - network.yaml

patches:
  - path: services.yaml

configMapGenerator:
  - name: redpanda
    namespace: space
    files:
      - redpanda.yaml=node.yaml
      - bootstrap.yaml
