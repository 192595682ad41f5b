# One Space, under the placeholder name "space". An overlay names it with ../naming, supplies the Secrets, and opens the
# network to its database and API server. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespaces.yaml
  - access.yaml
  - quotas.yaml
  - network.yaml
  - controller-svc.yaml
  - contract-svc.yaml
  - egress-svc.yaml
  - credential-svc.yaml
  - ingress.yaml

patches:
  - path: every-deployment.yaml
    target:
      kind: Deployment

configMapGenerator:
  - name: settings
    namespace: space
    files:
      - settings/common.properties
      - settings/controller-svc.properties
      - settings/contract-svc.properties
      - settings/egress-svc.properties
      - settings/credential-svc.properties

labels:
  - pairs:
      app.kubernetes.io/part-of: postern
    includeTemplates: true

configurations:
  - runtime-image.yaml
