# shellcheck shell=bash
# Real programs that some tests need. They come from conda-forge into .tools/, unless they are on PATH.

: "${root:?is the checkout}"

# provide_pair VARIABLE DIRECTORY SUBJECT FIRST SECOND PACKAGE…: exports the directory that has the programs FIRST and
# SECOND. Without it the tests of SUBJECT are skipped.
provide_pair() {
  local prefix=$root/.tools/$2 first=$4 second=$5
  if on_path "$first" && [[ -x $(dirname "$(command -v "$first")")/$second ]]; then
    prefix=$(dirname "$(command -v "$first")")/..
  elif [[ ! -x $prefix/bin/$second ]] && on_path micromamba; then
    say "installing $first and $second from conda-forge into .tools/$2"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "${@:6}" >&2 </dev/null || rm -rf "$prefix"
  fi
  if [[ -x $prefix/bin/$first && -x $prefix/bin/$second ]]; then
    export "$1=$prefix/bin"
  elif [[ ${CI:-} == true ]]; then
    fail "with CI=true the tests of $3 must run: put micromamba, or $first and $second, on PATH"
  else
    say "the tests of $3 will be skipped. They need micromamba, or $first and $second, on PATH"
  fi
}

provide_s3_server() {
  provide_pair POSTERN_MINIO s3 R2 minio mc minio-server minio-client
}

provide_gitea() {
  provide_pair POSTERN_GITEA gitea Gitea gitea git gitea=1.25 git
}

provide_vault() {
  provide_pair POSTERN_VAULT_PROGRAMS vault Transit vault vault vault
}

provide_deployment_tools() {
  provide_pair POSTERN_DEPLOYMENT_TOOLS deployment "k8s/ and docker-compose.yml" kustomize docker-compose \
    kustomize=5 docker-compose=5
}

# Exports the browser that the Admin's tests drive. POSTERN_CHROMIUM may name another build of it.
provide_browser() {
  if [[ -n ${POSTERN_CHROMIUM:-} ]] || (provide chromium); then
    export POSTERN_CHROMIUM=${POSTERN_CHROMIUM:-$(command -v chromium)}
  elif [[ ${CI:-} == true ]]; then
    fail "with CI=true the tests of the Admin must run: install Chromium, or name one in POSTERN_CHROMIUM"
  else
    say "the Admin's browser tests will be skipped. They need Chromium on PATH, or in POSTERN_CHROMIUM"
  fi
}

provide_github_document() {
  local home=$root/.tools/documents
  export POSTERN_GITHUB_DOCUMENT=$home/node_modules/@octokit/openapi/generated/api.github.com.json
  [[ -f $POSTERN_GITHUB_DOCUMENT ]] && return
  say "installing GitHub's API document into .tools/documents"
  provide_node >&2 </dev/null
  npm install --prefix "$home" --loglevel error --ignore-scripts --no-package-lock --no-audit --no-fund \
    @octokit/openapi@24.0.0 >&2 </dev/null
}

provide_stripe_mock() {
  local module=github.com/stripe/stripe-mock@v0.203.0
  on_path go || fail "stripe-mock is built with Go. Put go on PATH"
  export POSTERN_STRIPE_MOCK=$root/.tools/documents/stripe-mock
  [[ -x $POSTERN_STRIPE_MOCK ]] || GOBIN=$root/.tools/documents go install "$module"
  POSTERN_STRIPE_DOCUMENT=$(go env GOMODCACHE)/$module/embedded/openapi/spec3.json
  export POSTERN_STRIPE_DOCUMENT
}
