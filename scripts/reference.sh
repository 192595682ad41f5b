#!/usr/bin/env bash
# Rewrites the pages of docs/ that are generated from the code. See docs/testing.md.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")
# shellcheck source=scripts/test.sh
source "$root/scripts/test.sh"

run_e2e -q -Dtest=Reference
