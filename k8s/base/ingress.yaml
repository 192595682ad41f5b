# The only way in. An overlay gives it a host, a class and a certificate.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: postern
  namespace: space
spec:
  tls:
    - hosts: [postern.invalid]
      secretName: public-tls
  rules:
    - host: postern.invalid
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: controller-svc
                port: {name: public}
