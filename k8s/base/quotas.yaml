# The most that Assistant code can take from the cluster. A Pod that states no limits is refused. At the default
# settings a Pod's limits are 2 CPUs and 1 GiB, and 64 run Actions; the rest is room for Pods that are ending.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: sandbox
  namespace: space-run
spec:
  hard:
    pods: "80"
    limits.cpu: "160"
    limits.memory: 80Gi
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
    pods: "16"
    limits.cpu: "32"
    limits.memory: 16Gi
    persistentvolumeclaims: "0"
    services: "0"
