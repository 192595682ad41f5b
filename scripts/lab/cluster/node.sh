# shellcheck shell=bash
# containerd and the kubelet, both without cgroups, and the way an image gets from Podman to them.

: "${root:?is the checkout}"

# The kubelet insists on these values. It is shown files that hold them, and the host's stay as they are.
pretend_sysctls() {
  local setting file
  for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp -p /run/lab sysctl.XXXX)
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done
}

import_archive() {
  ctr --namespace k8s.io images import /var/lib/images.tar >/dev/null
  rm /var/lib/images.tar
}

# Gives the node one image, as both NAME and localhost/NAME.
load_image() {
  podman push --quiet "$1" "docker-archive:/var/lib/images.tar:$1"
  import_archive
}

# Gives the node several images, each only as localhost/NAME. The layers that they share are copied once.
load_images() {
  podman save --quiet --multi-image-archive --output /var/lib/images.tar "$@"
  import_archive
}

start_node() {
  local here=$root/scripts/lab/cluster
  ln -s "$here/crun.sh" /run/lab/crun
  daemon containerd containerd --config "$here/containerd.toml"
  await containerd ctr version
  # Debian's catatonit is linked statically, so it is a whole image.
  tar -C "$(dirname "$(command -v catatonit)")" -chf - catatonit |
    podman import --quiet --change 'ENTRYPOINT ["/catatonit", "-P"]' - postern/pause:lab >/dev/null
  load_image postern/pause:lab
  pretend_sysctls
  daemon kubelet kubelet --config "$here/kubelet.yaml" --kubeconfig "$KUBECONFIG" --node-ip "$NODE" \
    --cluster-dns "$NODE" --housekeeping-interval 1m
  await kubelet kubectl wait node/lab --for condition=Ready --timeout 10s
}
