#!/usr/bin/env bash
# The first process of a lab: puts the host out of reach, then runs its arguments. Only in_lab starts it.
set -euo pipefail

if (($$ != 1)); then
  echo "isolate.sh runs only as the first process of a lab; use in_lab from namespace.sh" >&2
  exit 2
fi

for directory in /run /var/lib /var/log /var/cache; do
  mount -t tmpfs -o mode=755 lab "$directory"
done
for directory in /var/tmp /dev/shm; do
  mount -t tmpfs -o mode=1777 lab "$directory"
done
mkdir /run/lab /run/lock

# crun refuses to start where it sees both versions of cgroups, even when told to use neither.
if mountpoint -q /sys/fs/cgroup/unified; then
  umount /sys/fs/cgroup/unified
fi

# The host's cgroups and sysctls become read-only. Those under net belong to the lab's own network namespace.
findmnt --raw --noheadings --submounts --output TARGET /sys | while read -r target; do
  mount -o remount,bind,ro "$target"
done
mount --bind /proc/sys/net /proc/sys/net
mount --rbind /proc/sys /proc/sys
mount -o remount,bind,ro /proc/sys

# Mounts were cut off from the host's by unshare. Container runtimes want them shared within the lab.
mount --make-rshared /

hostname lab
ip link set lo up
echo 1 >/proc/sys/net/ipv4/ip_forward

export CONTAINERS_CONF=${BASH_SOURCE[0]%/*}/containers.conf
# A build would otherwise want a cgroup for each RUN.
export BUILDAH_ISOLATION=chroot
exec catatonit -- "$@"
