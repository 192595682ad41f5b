# every-deployment.yaml has the rest of the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: controller-svc
  namespace: space
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: controller-svc}
  template:
    metadata:
      labels: {app.kubernetes.io/name: controller-svc}
    spec:
      serviceAccountName: controller-svc
      automountServiceAccountToken: true
      containers:
        - name: service
          image: postern/controller-svc:0.2.0
          env:
            - {name: RUNTIME_IMAGE, value: "postern/runtime:0.2.0"}
          ports:
            - {name: public, containerPort: 8080}
            - {name: health, containerPort: 7080}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 2Gi}
      volumes:
        - name: secrets
          secret: {secretName: controller-svc, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: controller-svc
  namespace: space
spec:
  selector: {app.kubernetes.io/name: controller-svc}
  ports:
    - {name: public, port: 8080}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: controller-svc
  namespace: space
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: controller-svc}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: controller-svc
  namespace: space
