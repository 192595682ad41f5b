# shellcheck shell=bash
# Builds the container images, each from a context that holds nothing but what goes into it. See docs/deploying.md.

: "${root:?is the checkout}"
# shellcheck source=scripts/native.sh
source "$root/scripts/native.sh"
# shellcheck source=scripts/clients.sh
source "$root/scripts/clients.sh"

# The newest npm that runs on Debian 12's Node.js. Debian's own would add over 300 packages to the image.
IMAGE_NPM=npm-10.9.4

# Gets what the images are made of. It may download, so a lab calls it before it leaves the network.
provide_image_contents() {
  build
  provide_uv || fail "contract-svc's image needs uv, which could not be installed from PyPI"
  [[ ! -f $root/.tools/$IMAGE_NPM.tgz ]] || return 0
  provide_node >&2 </dev/null
  npm pack --silent --ignore-scripts --pack-destination "$root/.tools" "${IMAGE_NPM/-/@}" >/dev/null ||
    fail "contract-svc's image needs npm, which could not be fetched from its registry"
}

image_defaults() {
  echo quarkus.http.host=0.0.0.0
  [[ $1 != controller-svc ]] || echo quarkus.management.host=0.0.0.0
  if [[ $1 == controller-svc || $1 == contract-svc ]]; then
    echo postern.sandbox.work-dir=/tmp/sandbox
    echo postern.sandbox.pythons=/usr/bin/python3
  fi
}

# stage_service SERVICE native|jvm TREE: writes the files that the image adds to its base.
stage_service() {
  local home=$3/opt/postern
  install -D "$root/images/start.sh" "$home/start"
  install "$root/images/healthy.sh" "$home/healthy"
  image_defaults "$1" | install -D -m 644 /dev/stdin "$home/config/application.properties"
  if [[ $1 == contract-svc ]]; then
    install -D "$UV" "$3/usr/local/bin/uv"
    mkdir -p "$3/usr/local/lib/npm"
    tar -C "$3/usr/local/lib/npm" --strip-components 1 --no-same-owner -xf "$root/.tools/$IMAGE_NPM.tgz"
    chmod +x "$3/usr/local/lib/npm/bin/npm-cli.js"
    ln -s ../lib/npm/bin/npm-cli.js "$3/usr/local/bin/npm"
  fi
  if [[ $2 == native ]]; then
    copy_native_executable "$1" "$home/service"
  else
    cp -R "$root/$1/target/quarkus-app" "$root/jvm/service.options" "$home"
  fi
  chmod -R u=rwX,go=rX "$3"
}

# build_image ENGINE BASE NAME native|jvm|auto
build_image() (
  local engine=$1 name=$3 program=$4 file=runtime needs=certificates options=()
  [[ -z $2 ]] || options+=(--build-arg "BASE=$2")
  context=$(mktemp -d "$root/.tools/image.XXXXXX")
  trap 'rm -rf "$context"' EXIT
  if [[ $name == runtime ]]; then
    program=Python
  else
    if [[ $program == auto ]]; then
      has_native_executable "$name" && program=native || program=jvm
    fi
    # These two run Assistants.
    [[ $name != controller-svc && $name != contract-svc ]] || needs+=" python node bubblewrap"
    [[ $program == native ]] || needs+=" java"
    file=service
    options+=(--build-arg "NEEDS=$needs" --build-arg "HEAP=$(sed -n "s|^$name=||p" "$root/jvm/heap.properties")")
    stage_service "$name" "$program" "$context/root"
  fi
  cp "$root/images/provide.sh" "$context"
  cp "$root/images/$file.Dockerfile" "$context/Dockerfile"
  say "building postern/$name:$VERSION ($program)"
  local log=$root/.tools/image.log
  if ! "$engine" build "${options[@]}" --tag "postern/$name:$VERSION" "$context" >"$log" 2>&1 </dev/null; then
    tail -n 12 "$log" >&2
    fail "$engine could not build it; all of its output is in $log"
  fi
  echo "postern/$name:$VERSION"
)

# build_images ENGINE BASE [native|jvm|auto]: prints each image's name. An empty BASE leaves the Dockerfiles' default.
build_images() {
  local name
  for name in "${MODULES[@]}" runtime; do
    build_image "$1" "$2" "$name" "${3:-auto}"
  done
}

images_usage() {
  say "usage: ./postern images [--native | --jvm] [--base IMAGE] [--engine docker|podman]"
  exit "$1"
}

images_command() {
  local engine='' base='' program=auto
  while (($#)); do
    case $1 in
      --native | --jvm) program=${1#--} ;;
      --base)
        [[ ${2:-} == [!-]* ]] || images_usage 2
        base=$2 && shift
        ;;
      --engine)
        [[ ${2:-} == docker || ${2:-} == podman ]] || images_usage 2
        engine=$2 && shift
        ;;
      -h | --help) images_usage 0 ;;
      *) images_usage 2 ;;
    esac
    shift
  done
  [[ -n $engine ]] || { on_path docker && engine=docker; } || { on_path podman && engine=podman; } ||
    fail "images are built with docker or podman, and neither is on PATH"
  on_path "$engine" || fail "$engine is not on PATH"
  [[ $program != native ]] || require_native_executables
  provide_image_contents
  build_images "$engine" "$base" "$program"
}
