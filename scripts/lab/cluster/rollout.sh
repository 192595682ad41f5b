#!/usr/bin/env bash
# rollout.sh NAMESPACE [restart]: waits until every Deployment has only new replicas, all of them ready.
set -euo pipefail

kubectl=(kubectl --namespace "$1")
if [[ ${2:-} == restart ]]; then
  mapfile -t old < <("${kubectl[@]}" get pods --output name)
  "${kubectl[@]}" rollout restart deployment >/dev/null
fi
"${kubectl[@]}" rollout status deployment --timeout 10m >/dev/null
if [[ ${2:-} == restart ]]; then
  "${kubectl[@]}" wait --for delete --timeout 2m "${old[@]}" >/dev/null
  echo "   all ${#old[@]} replicas were replaced"
fi
