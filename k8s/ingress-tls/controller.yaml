apiVersion: apps/v1
kind: Deployment
metadata: {name: controller-svc, namespace: space}
spec:
  template:
    spec:
      containers:
        - name: service
          env:
            - name: QUARKUS_CONFIG_LOCATIONS
              value: /etc/postern/settings/common.properties,/etc/postern/settings/controller-svc.properties,/etc/postern/settings/ingress-tls.properties,/etc/postern/operator/postern.properties
          volumeMounts:
            - {name: tls, mountPath: /etc/postern/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: controller-svc-issued, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata: {name: controller-svc, namespace: space}
spec:
  ports:
    - {name: public, port: 8080, appProtocol: https}
---
# These are ingress-nginx's annotations. For another Ingress controller, add its own in the overlay.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: postern
  namespace: space
  annotations:
    nginx.ingress.kubernetes.io/backend-protocol: HTTPS
