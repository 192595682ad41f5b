# shellcheck shell=bash
# `./postern package`: builds what the archive is to hold, and has package.sh pack it.

: "${root:?is the checkout}" "${VERSION:?}"

package_usage() {
  say "usage: ./postern package [--native] [--output FILE]"
  exit "$1"
}

package_command() {
  local program=jvm archive=''
  while (($#)); do
    case $1 in
      --native) program=native ;;
      --output)
        [[ ${2:-} == [!-]* ]] || package_usage 2
        archive=$2 && shift
        ;;
      -h | --help) package_usage 0 ;;
      *) package_usage 2 ;;
    esac
    shift
  done
  [[ $program != native ]] || require_native_executables
  build
  provide_uv || say "uv could not be installed, so the archive has none. Assistants with dependencies will need it on PATH"
  "$root/scripts/package.sh" "$program" "${archive:-$root/target/postern-$VERSION-linux-$(uname -m)-$program.tar.gz}"
}
