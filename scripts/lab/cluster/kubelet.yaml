apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
tlsCertFile: /run/lab/pki/server.crt
tlsPrivateKeyFile: /run/lab/pki/server.key
authentication:
  x509:
    clientCAFile: /run/lab/pki/ca.crt
clusterDomain: cluster.local
resolvConf: ""
volumePluginDir: /var/lib/kubelet/volume-plugins
# The host's cgroups, sysctls and swap are not the lab's to manage.
cgroupsPerQOS: false
enforceNodeAllocatable: []
makeIPTablesUtilChains: false
failSwapOn: false
featureGates:
  KubeletInUserNamespace: true
# An image that was collected could not be pulled again.
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 100Mi
