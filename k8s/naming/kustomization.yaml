# Moves the base into the namespaces NAME, NAME-run and NAME-build. NAME is the key `name` of the overlay's ConfigMap
# `space`. Kustomize's own `namespace` field cannot do this, since it would merge the three.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

replacements:
  - source: {kind: ConfigMap, name: space, fieldPath: data.name}
    targets:
      # This includes what the overlay adds without a namespace.
      - select: {}
        reject: [{kind: Namespace}, {namespace: space-run}, {namespace: space-build}]
        fieldPaths: [metadata.namespace]
        options: {create: true}
      - select: {namespace: space-run}
        fieldPaths: [metadata.namespace]
        options: {delimiter: "-", index: 0}
      - select: {namespace: space-build}
        fieldPaths: [metadata.namespace]
        options: {delimiter: "-", index: 0}
      - select: {kind: Namespace}
        fieldPaths: [metadata.name]
        options: {delimiter: "-", index: 0}
      - select: {kind: RoleBinding}
        fieldPaths: [subjects.0.namespace]
