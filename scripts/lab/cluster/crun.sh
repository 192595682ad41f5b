#!/bin/sh
# The node's container runtime. A lab's cgroups are read-only.
exec crun --cgroup-manager=disabled "$@"
