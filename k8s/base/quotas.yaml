# The most that Assistant code can take from the cluster. A Pod that states no limits is refused.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: sandbox
  namespace: space-run
spec:
  hard:
    pods: "64"
    limits.cpu: "128"
    limits.memory: 64Gi
    persistentvolumeclaims: "0"
    services: "0"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: sandbox
  namespace: space-build
spec:
  hard:
    pods: "8"
    limits.cpu: "16"
    limits.memory: 16Gi
    persistentvolumeclaims: "0"
    services: "0"
