# shellcheck shell=bash
# Inside a lab: the demo's scenes against a Space that runs there, with the demo's stand-in for GitHub.

: "${root:?is the checkout}"
# egress-svc must map api.github.com to STAND_IN, an address reserved for documentation, and trust STAND_IN_CA.
STAND_IN=192.0.2.1:8443
STAND_IN_CA=/run/lab/stand-in/ca.pem
STAND_IN_KEYS=/run/lab/stand-in/server.p12

# Makes the stand-in's address and certificate, which a Space needs before it starts.
prepare_stand_in() {
  local key=${STAND_IN_KEYS%/*}/server.key
  mkdir -p "${STAND_IN_KEYS%/*}"
  ip address add "${STAND_IN%:*}/32" dev lo
  openssl genpkey -quiet -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out "$key"
  openssl req -x509 -key "$key" -subj '/CN=Postern stand-in provider' -addext subjectAltName=DNS:api.github.com \
    -out "$STAND_IN_CA"
  openssl pkcs12 -export -inkey "$key" -in "$STAND_IN_CA" -passout pass:stand-in -out "$STAND_IN_KEYS"
}

# tour [--downtime] URL OPERATOR_TOKEN_FILE [COMMAND...]
# After the scenes, runs the program COMMAND, and fails unless every call that it makes meanwhile succeeds. With
# --downtime, it makes one call, once COMMAND has ended.
tour() {
  local options=()
  if [[ $1 == --downtime ]]; then
    options=("$1") && shift
  fi
  LC_ALL=C.UTF-8 "$(jdk_tool java)" "@$root/jvm/cli.options" "-Dpostern.root=$root" \
    "-Djavax.net.ssl.keyStore=$STAND_IN_KEYS" -Djavax.net.ssl.keyStorePassword=stand-in \
    -cp "$root/cli/target/postern.jar" dev.postern.cli.demo.LabTour tour "${options[@]}" \
    -- "${STAND_IN%:*}" "${STAND_IN#*:}" "$@"
}
