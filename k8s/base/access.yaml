# Whoever can create a Pod can read its namespace's Secrets. So no account has a right in the Space's own namespace,
# and the two where Pods are created hold no secret of the Space.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sandbox
  namespace: space-run
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, patch, delete]
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sandbox
  namespace: space-run
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sandbox}
subjects:
  - {kind: ServiceAccount, name: controller-svc, namespace: space}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: sandbox
  namespace: space-build
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, patch, delete]
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: sandbox
  namespace: space-build
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sandbox}
subjects:
  - {kind: ServiceAccount, name: contract-svc, namespace: space}
