# shellcheck shell=bash
# uv and Python 3.14, which Assistants with dependencies need. Both are linked into .tools/bin, where the program looks.

: "${root:?is the checkout}"
UV_VERSION=0.12.21
UV=$root/.tools/bin/uv
PYTHON=$root/.tools/bin/python3.14

has_uv() { [[ $("$UV" --version 2>/dev/null) == "uv $UV_VERSION"* ]]; }

install_uv() {
  (provide venv) || return
  say "installing uv $UV_VERSION from PyPI into .tools/uv"
  "$(find_python "sys, ensurepip")" -m venv --clear "$root/.tools/uv" &&
    "$root/.tools/uv/bin/python" -m pip install --quiet --disable-pip-version-check --retries 1 \
      --only-binary :all: "uv==$UV_VERSION" &&
    ln -sfn ../uv/bin/uv "$UV"
}

provide_uv() { has_uv || { mkdir -p "$root/.tools/bin" && install_uv >&2 </dev/null; }; }

has_python() { "$PYTHON" -I -S -c '' 2>/dev/null; }

# Asks the interpreter where it is, which sees through a version manager's shim.
link_python() {
  local real
  real=$("$1" -I -S -c 'import os, sys; print(os.path.realpath(sys._base_executable))' 2>/dev/null) &&
    ln -sfn "$real" "$PYTHON"
}

install_python() {
  local prefix=$root/.tools/python
  link_python python3.14 && return
  if [[ $(LC_ALL=C apt-cache policy '^python3\.14$' 2>/dev/null) =~ Candidate:\ [0-9] ]]; then
    (provide python3.14) && link_python python3.14 && return
  fi
  if on_path micromamba; then
    say "installing Python 3.14 from conda-forge into .tools/python"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge 'python=3.14' &&
      link_python "$prefix/bin/python3.14" && return
  fi
  has_uv || return
  say "installing Python 3.14 with uv into .tools/python"
  "$UV" python install --quiet --no-config --system-certs --no-bin --install-dir "$prefix" 3.14 &&
    link_python "$(compgen -G "$prefix/cpython-3.14.*/bin/python3.14" | tail -n 1)"
}

# Tries to get uv or python. A failure is remembered for a day, so that a machine offline does not wait at every command.
attempt() {
  local failed=$root/.tools/$1.failed
  "has_$1" && return
  [[ -z $(find "$failed" -mtime 0 2>/dev/null) ]] || return
  "install_$1" >&2 </dev/null && "has_$1" && return
  touch "$failed"
  return 1
}

# Says what could not be had, and fails if there was any.
provide_build_tools() {
  has_uv && has_python && return
  mkdir -p "$root/.tools/bin"
  (
    flock 9
    status=0
    if ! attempt uv; then
      status=1
      say "uv could not be installed, so an Assistant with dependencies builds only if uv is on PATH." \
        "Remove .tools/uv.failed to try again"
    fi
    if ! attempt python; then
      status=1
      say "Python 3.14 could not be installed, so Assistants get $("$(find_python sys)" -V), and one that requires" \
        "3.14 is refused. Put python3.14 on PATH and remove .tools/python.failed"
    fi
    exit "$status"
  ) 9>"$root/.tools/python.lock"
}
