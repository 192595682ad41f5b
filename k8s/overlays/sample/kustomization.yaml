apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../../base
  - network.yaml
  # `postern k8s init` adds the Secrets here.

components:
  - ../../naming

configMapGenerator:
  # The Space's name, and so that of its namespaces and database roles.
  - name: space
    literals: [name=postern]
    options:
      annotations: {config.kubernetes.io/local-config: "true"}
  - name: operator-settings
    files: [postern.properties]
    options:
      labels: {app.kubernetes.io/part-of: postern}

images:
  - {name: postern/controller-svc, newName: "registry.example.com/postern/controller-svc"}
  - {name: postern/contract-svc, newName: "registry.example.com/postern/contract-svc"}
  - {name: postern/egress-svc, newName: "registry.example.com/postern/egress-svc"}
  - {name: postern/credential-svc, newName: "registry.example.com/postern/credential-svc"}
  - {name: postern/runtime, newName: "registry.example.com/postern/runtime"}

patches:
  # Without /spec/ingressClassName, the cluster's default class serves it.
  - target: {kind: Ingress}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: "postern.example.com"}
      - {op: replace, path: /spec/tls/0/hosts/0, value: "postern.example.com"}
