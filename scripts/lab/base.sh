# shellcheck shell=bash
# The lab's base image. It is made here from Debian's packages, so that the lab pulls no image and needs no network.

: "${root:?is the checkout}"
BASE_IMAGE=postern/base:bookworm
# Everything that a Dockerfile in images/ would otherwise install.
BASE_PACKAGES=(python3 nodejs ca-certificates bubblewrap util-linux openssl default-jre-headless)
BASE_ARCHIVE=$root/.tools/lab/base-$(cksum <<<"${BASE_PACKAGES[*]}" | cut -d ' ' -f 1).tar

# Writes the image's files to $BASE_ARCHIVE, once. It downloads, so call it before entering the lab.
base_archive() {
  [[ -f $BASE_ARCHIVE ]] && return
  local tree=${BASE_ARCHIVE%.tar} log=${BASE_ARCHIVE%.tar}.log
  say "making the base image with debootstrap. This takes a few minutes, once"
  mkdir -p "$(dirname "$tree")"
  rm -rf --one-file-system "$tree"
  # shellcheck disable=SC2016
  unshare --mount --pid --fork --kill-child --mount-proc bash -ec '
    debootstrap --variant=minbase bookworm "$0"
    mount -t proc -o ro proc "$0/proc"
    DEBIAN_FRONTEND=noninteractive chroot "$0" apt-get -y install --no-install-recommends "$@"
    chroot "$0" apt-get clean' "$tree" "${BASE_PACKAGES[@]}" >"$log" 2>&1 </dev/null ||
    fail "the base image could not be made; the output is in $log"
  tar -C "$tree" --numeric-owner --exclude='./usr/share/doc/*' --exclude='./var/lib/apt/lists/*' \
    --exclude='./dev/*' -cf "$BASE_ARCHIVE.part" .
  mv "$BASE_ARCHIVE.part" "$BASE_ARCHIVE"
  rm -rf --one-file-system "$tree"
}

# Inside the lab: gives Podman the image $BASE_IMAGE.
base_image() {
  podman image exists "$BASE_IMAGE" ||
    podman import --quiet --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' \
      "$BASE_ARCHIVE" "$BASE_IMAGE" >/dev/null
}
