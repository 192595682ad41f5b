# every-deployment.yaml has the rest of the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: egress-svc
  namespace: space
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: egress-svc}
  template:
    metadata:
      labels: {app.kubernetes.io/name: egress-svc}
    spec:
      serviceAccountName: egress-svc
      automountServiceAccountToken: false
      containers:
        - name: service
          image: postern/egress-svc:0.2.0
          ports:
            - {name: health, containerPort: 7082}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 1Gi}
          readinessProbe:
            httpGet: {scheme: HTTPS}
          volumeMounts:
            - {name: tls, mountPath: /etc/postern/tls, readOnly: true}
      volumes:
        - name: secrets
          secret: {secretName: egress-svc, defaultMode: 0440}
        - name: tls
          secret: {secretName: egress-svc-tls, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: egress-svc
  namespace: space
spec:
  selector: {app.kubernetes.io/name: egress-svc}
  ports:
    - {name: https, port: 7082}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: egress-svc
  namespace: space
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: egress-svc}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: egress-svc
  namespace: space
