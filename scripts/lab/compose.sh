#!/usr/bin/env bash
# `./postern lab compose`: gets everything that needs a network, then leaves it for the lab. See docs/testing.md.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/../..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/python.sh
source "$root/scripts/python.sh"
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/images.sh
source "$root/scripts/images.sh"
# shellcheck source=scripts/lab/namespace.sh
source "$root/scripts/lab/namespace.sh"
# shellcheck source=scripts/lab/base.sh
source "$root/scripts/lab/base.sh"

PATH=$PATH:/usr/sbin

case $* in
  "") program=auto ;;
  --native | --jvm) program=${1#--} ;;
  *)
    say "usage: ./postern lab compose [--native | --jvm]"
    [[ $* == -h || $* == --help ]] || exit 2
    exit
    ;;
esac

lab_needs "/usr/lib/podman/aardvark-dns=apt-get install aardvark-dns" \
  "docker-compose=micromamba create --prefix DIR --channel conda-forge docker-compose, then put DIR/bin on PATH"
[[ $program != native ]] || require_native_executables
provide_image_contents
base_archive
in_lab "$root/scripts/lab/compose/scenario.sh" "$program"
