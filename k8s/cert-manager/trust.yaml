# Mounts the authority's certificate, and never its key, in place of the one that `k8s init` made.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      volumes:
        - name: authorities
          secret: null
          projected:
            defaultMode: 0440
            sources:
              - secret:
                  name: space-authority
                  items: [{key: ca.crt, path: services.crt}]
              - secret:
                  name: authorities
                  optional: true
                  items: [{key: database.crt, path: database.crt}]
