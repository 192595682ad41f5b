# every-deployment.yaml has the rest of the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: contract-svc
  namespace: space
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: contract-svc}
  template:
    metadata:
      labels: {app.kubernetes.io/name: contract-svc}
    spec:
      serviceAccountName: contract-svc
      automountServiceAccountToken: true
      containers:
        - name: service
          image: postern/contract-svc:0.2.0
          env:
            - {name: RUNTIME_IMAGE, value: "postern/runtime:0.2.0"}
          ports:
            - {name: health, containerPort: 7081}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 2Gi}
          readinessProbe:
            httpGet: {scheme: HTTPS}
          volumeMounts:
            - {name: tls, mountPath: /etc/postern/tls, readOnly: true}
      volumes:
        - name: secrets
          secret: {secretName: contract-svc, defaultMode: 0440}
        - name: tls
          secret: {secretName: contract-svc-tls, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: contract-svc
  namespace: space
spec:
  selector: {app.kubernetes.io/name: contract-svc}
  ports:
    - {name: https, port: 7081}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: contract-svc
  namespace: space
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: contract-svc}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: contract-svc
  namespace: space
