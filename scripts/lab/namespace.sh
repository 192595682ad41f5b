# shellcheck shell=bash
# A lab is a set of throwaway namespaces: no way to any network, and its own processes, mounts, /run and /var/lib.

: "${root:?is the checkout}"

# Stops unless this is root and every PROGRAM is there. Each argument is "PROGRAM=how to get it".
lab_needs() {
  local need remedy
  local -A absent=()
  for need in podman crun catatonit iptables debootstrap openssl /usr/lib/podman/netavark; do
    set -- "$@" "$need=apt-get install ${need##*/}"
  done
  for need in "unshare=apt-get install util-linux" "ip=apt-get install iproute2" "$@"; do
    on_path "${need%%=*}" || absent[${need#*=}]+=", ${need%%=*}"
  done
  for remedy in "${!absent[@]}"; do
    say "the lab cannot find ${absent[$remedy]#, }: $remedy"
  done
  ((EUID == 0)) || fail "the lab makes namespaces and runs containers, so it needs root. Run it with sudo"
  [[ ! $root =~ ^/(run|var/(lib|log|cache|tmp)|dev/shm)/ ]] ||
    fail "the lab has an empty ${BASH_REMATCH[0]} of its own, so it would not see this checkout. Move the checkout"
  ((${#absent[@]} == 0)) || exit 1
}

# Runs a program (not a function) in a new lab. When it ends, or its caller does, the kernel removes the whole lab.
in_lab() {
  setpriv --pdeathsig KILL unshare --net --mount --pid --uts --ipc --fork --kill-child --mount-proc \
    "$root/scripts/lab/isolate.sh" "$@"
}
