#!/usr/bin/env bash
# package.sh native|jvm FILE: packs what is built already. `./postern package` builds first; see docs/deploying.md.
# The archive keeps the checkout's layout, since that is where the program looks.
set -euo pipefail

root=$(readlink -f "${BASH_SOURCE[0]%/*}/..")
# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/python.sh
source "$root/scripts/python.sh"
# shellcheck source=scripts/native.sh
source "$root/scripts/native.sh"
# shellcheck source=scripts/postgresql.sh
source "$root/scripts/postgresql.sh"

program=$1 archive=$(realpath --canonicalize-missing -- "$2")
[[ ! -d $archive ]] || fail "$archive is a directory. Name the file to write"
[[ ! -e $archive || $(tar --list --file "$archive" 2>/dev/null | head -n 1) == postern-*/ ]] ||
  fail "$archive exists and is not an archive of Postern, so it was not replaced"
mkdir -p "${archive%/*}" "$root/.tools"
stage=$(mktemp -d "$root/.tools/package.XXXXXX")
trap 'rm -rf "$stage" "$archive.$$"' EXIT
tree=$stage/postern-$VERSION
mkdir "$tree"

# copy TAR_ARGUMENT...: from the checkout to the same place in the tree.
copy() { tar --create --dereference --directory "$root" "$@" | tar --extract --no-same-owner --directory "$tree"; }

# Overlays and Compose settings stay behind: a user's own may hold secrets.
copy --exclude=target --exclude=dist --exclude=__pycache__ --exclude='*.egg-info' --exclude='.*' \
  README.md SECURITY.md docs examples jvm schemas sdk/pyproject.toml sdk/src k8s/{base,cert-manager,cilium,events,ingress-tls,naming} scripts/tools.sh
copy --exclude='embedded-postgres-binaries-*' cli/target/{postern.jar,lib} examples/postgresql-service/target/quarkus-app
for module in "${MODULES[@]}"; do
  if [[ $program == native ]]; then
    executable=$(root=$tree native_executable "$module")
    mkdir -p "${executable%/*}"
    copy_native_executable "$module" "$executable"
  else
    copy "$module/target/quarkus-app"
  fi
done
install "$root/scripts/packaged.sh" "$tree/postern"
! has_uv || copy .tools/bin/uv
# Unpacked now, so that nothing is ever written beside the program.
jar=$(postgresql_jar)
unpack_postgresql "$tree/.tools/postgresql-$(basename "${jar##*-}" .jar)"

chmod -R u=rwX,go=rX "$tree"
# The services have most of their libraries in common, and tar stores a hard link once.
# Nothing else is linked, because an Assistant's source may hold no link.
hardlink --quiet --ignore-time --include '\.jar$' "$tree"
tar --create --directory "$stage" --sort=name --owner=0 --group=0 --numeric-owner "${tree##*/}" |
  gzip --fast >"$archive.$$"
mv "$archive.$$" "$archive"
echo "$archive"
