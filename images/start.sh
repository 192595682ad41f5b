#!/bin/sh
# A service image's entry point. The heap is always named, since a native executable may not see the container's limit.
set -eu

if [ -e /opt/postern/service ]; then
  # Without a small young generation, an idle service holds on to all the garbage of its start.
  exec /opt/postern/service "-Xmx$POSTERN_HEAP" -Xmn8m "$@"
fi
exec java -Xms48m "-Xmx$POSTERN_HEAP" -XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError "$@" \
  -jar /opt/postern/quarkus-app/quarkus-run.jar
