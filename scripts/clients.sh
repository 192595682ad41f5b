# shellcheck shell=bash
# Other people's programs that the tests run against a Space: the official MCP clients, an OAuth server and an
# accessibility checker. They go into .tools/mcp, and so does Node.js if need be.

: "${root:?is the checkout}"
CLIENTS=$root/.tools/mcp

provide_node() {
  has node && return
  PATH=$CLIENTS/node/bin:$PATH
  has node && return
  if on_path micromamba; then
    say "installing Node.js from conda-forge into .tools/mcp/node"
    rm -rf "$CLIENTS/node"
    micromamba create --quiet --yes --prefix "$CLIENTS/node" --override-channels --channel conda-forge 'nodejs=22' &&
      has node && return
  fi
  (provide node)
}

# Puts Node.js and npm where a local Space looks for them, even one that is already running.
link_node() {
  provide_node >&2 </dev/null
  mkdir -p "$root/.tools/bin"
  ln -sf "$(command -v node)" "$(command -v npm)" "$root/.tools/bin"
}

install_mcp_clients() {
  local pins=$root/e2e/src/test/clients
  local wanted
  wanted=$(cat "$pins/requirements.txt" "$pins/package.json" && echo "$POSTERN_PYTHON")
  [[ $wanted == "$(cat "$CLIENTS/installed" 2>/dev/null)" ]] && return
  say "installing the official MCP clients, oidc-provider and axe-core into .tools/mcp"
  rm -f "$CLIENTS/installed"
  "$POSTERN_PYTHON" -m venv --clear "$CLIENTS/python" &&
    "$CLIENTS/python/bin/python" -m pip install --quiet --disable-pip-version-check -r "$pins/requirements.txt" &&
    cp "$pins/package.json" "$CLIENTS" &&
    npm install --prefix "$CLIENTS" --loglevel error --ignore-scripts --no-package-lock --no-audit --no-fund &&
    echo "$wanted" >"$CLIENTS/installed"
}

# Exports where the clients are, and leaves Node.js on PATH. Without them their tests are skipped.
provide_mcp_clients() {
  if provide_node >&2 </dev/null && install_mcp_clients >&2 </dev/null; then
    export POSTERN_MCP_CLIENTS=$CLIENTS
  elif [[ ${CI:-} == true ]]; then
    fail "with CI=true the tests need the official MCP clients, which could not be installed"
  else
    say "the official MCP clients could not be installed, so their tests will be skipped"
  fi
}
