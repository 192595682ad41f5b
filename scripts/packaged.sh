#!/usr/bin/env bash
# `./postern` of an unpacked archive. It builds nothing, and writes nothing beside itself. See docs/deploying.md.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"

case ${1:-} in
  bench | build | test | footprint | images | lab | package)
    say "$1 needs a checkout of the sources, and this is an unpacked archive"
    exit 2
    ;;
  demo | up | assistant) provide jre python bubblewrap util-linux ;;
  *) has jre || fail "$(remedy jre)" ;;
esac

# An archive holds each service in one form.
export POSTERN_NATIVE=
[[ -d $root/controller-svc/target/quarkus-app ]] || POSTERN_NATIVE=controller,contract,egress,credential

run_program "$@"
