#!/bin/sh
# A service image's entry point. The heap is always named, since a native executable may not see the container's limit.
set -eu

if [ -e /opt/postern/service ]; then
  # The young generation buys throughput with memory, and the executable does not start if it exceeds the heap.
  heap=$(echo "$POSTERN_HEAP" | tr kmgt KMGT | numfmt --from=iec --to-unit=1Mi)
  exec /opt/postern/service "-Xmx$POSTERN_HEAP" "-Xmn$((heap < 256 ? heap / 4 : 64))m" "$@"
fi
exec java @/opt/postern/service.options "-Xmx$POSTERN_HEAP" "$@" -jar /opt/postern/quarkus-app/quarkus-run.jar
