#!/bin/bash
# healthy PORT: whether the service in this container is ready, for a health check that has no HTTP client.
set -eu

exec 3<>"/dev/tcp/127.0.0.1/$1"
printf 'GET /healthz HTTP/1.1\r\nHost: 127.0.0.1:%s\r\nConnection: close\r\n\r\n' "$1" >&3
read -r _ status _ <&3
echo "/healthz answered $status"
[[ $status == 200 ]]
