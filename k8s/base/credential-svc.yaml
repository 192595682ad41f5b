# every-deployment.yaml has the rest of the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: credential-svc
  namespace: space
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: credential-svc}
  template:
    metadata:
      labels: {app.kubernetes.io/name: credential-svc}
    spec:
      serviceAccountName: credential-svc
      automountServiceAccountToken: false
      containers:
        - name: service
          image: postern/credential-svc:0.2.0
          ports:
            - {name: health, containerPort: 7083}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 512Mi}
          readinessProbe:
            httpGet: {scheme: HTTPS}
          volumeMounts:
            - {name: tls, mountPath: /etc/postern/tls, readOnly: true}
      volumes:
        - name: secrets
          secret: {secretName: credential-svc, defaultMode: 0440}
        - name: tls
          secret: {secretName: credential-svc-tls, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: credential-svc
  namespace: space
spec:
  selector: {app.kubernetes.io/name: credential-svc}
  ports:
    - {name: https, port: 7083}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: credential-svc
  namespace: space
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: credential-svc}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: credential-svc
  namespace: space
