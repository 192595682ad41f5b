# TLS from the Ingress to the controller, with the certificate in the Secret controller-svc-issued. List it before
# ../naming. See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - path: controller.yaml

configMapGenerator:
  - name: settings
    namespace: space
    behavior: merge
    files: [ingress-tls.properties]
