# What the four Deployments have in common. Each names its only container "service", and its health port "health".
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    # An old replica leaves only after a new one has migrated and is ready.
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      enableServiceLinks: false
      # Longer than the shutdown's delay and timeout together.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      dnsConfig:
        # Only a name without a dot is first tried in the cluster, so a provider's host is looked up as it is written.
        options: [{name: ndots, value: "1"}]
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/part-of: postern}}
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/part-of: postern}}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: service
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          env:
            - name: SPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: SERVICE
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['app.kubernetes.io/name']"}}
            - name: QUARKUS_CONFIG_LOCATIONS
              value: /etc/postern/settings/common.properties,/etc/postern/settings/$(SERVICE).properties,/etc/postern/operator/postern.properties
          # A port opens after the migrations, which get five minutes.
          startupProbe:
            tcpSocket: {port: health}
            periodSeconds: 2
            failureThreshold: 150
          # Not /healthz: a restart does not bring a database back.
          livenessProbe:
            tcpSocket: {port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 5
            timeoutSeconds: 4
          volumeMounts:
            - {name: settings, mountPath: /etc/postern/settings, readOnly: true}
            - {name: operator, mountPath: /etc/postern/operator, readOnly: true}
            - {name: secrets, mountPath: /etc/postern/secrets, readOnly: true}
            - {name: authorities, mountPath: /etc/postern/authorities, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: settings}
        - name: operator
          configMap: {name: operator-settings}
        - name: authorities
          secret: {secretName: authorities, defaultMode: 0440}
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
