# One Space on one machine. Build the images with `./postern images` first; docs/deploying.md has the rest.
name: postern

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-postgres-image: &postgres-image ${POSTERN_POSTGRES_IMAGE:-postgres:18}

x-service: &service
  <<: *confined
  # The images are built here. A registry's images of the same names would be a stranger's.
  pull_policy: never
  user: "10001:10001"
  init: true
  restart: unless-stopped
  # Longer than the 30 s that running attempts get to finish.
  stop_grace_period: 40s
  tmpfs: ["/tmp:mode=1777,size=256m"]

x-sandboxing-service: &sandboxing-service
  <<: *service
  security_opt:
    - no-new-privileges:true
    - seccomp=./compose/seccomp.json
    - apparmor=${POSTERN_APPARMOR:-postern-bubblewrap}
  # Artifacts are unpacked here, and the sandbox runs their launchers and maps their libraries.
  tmpfs: ["/tmp:exec,mode=1777,size=3g"]

x-environment: &environment
  QUARKUS_CONFIG_LOCATIONS: /etc/postern/postern.properties
  POSTERN_SERVICE_CALLERS_DIR: /secrets/callers

x-database-environment: &database-environment
  POSTERN_DATABASE_URL: postgresql://postgresql:5432/postern
  POSTERN_DATABASE_PASSWORD_FILE: /secrets/database.password

x-caller-environment: &caller-environment
  POSTERN_SERVICE_TOKEN_FILE: /secrets/token
  POSTERN_SERVICE_PEERS_CONTRACT: http://contract-svc:7081
  POSTERN_SERVICE_PEERS_CREDENTIAL: http://credential-svc:7083

x-healthcheck: &healthcheck
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 2m

services:
  # Generates whichever secrets are missing, and ends.
  setup: &setup
    <<: *confined
    image: *postgres-image
    # Root without capabilities owns the volumes. Services read by the group.
    user: "0:10001"
    network_mode: none
    entrypoint: [bash, /setup.sh]
    volumes:
      - ./compose/setup.sh:/setup.sh:ro
      - ${POSTERN_SETTINGS:-./compose/settings}:/settings:ro
      - data:/var/lib/postgresql:ro
      - operator-secrets:/secrets/operator
      - postgresql-secrets:/secrets/postgresql
      - controller-secrets:/secrets/controller
      - contract-secrets:/secrets/contract
      - egress-secrets:/secrets/egress
      - credential-secrets:/secrets/credential
      - redpanda-secrets:/secrets/redpanda

  # Runs your command among the secrets, and keeps its output out of the engine's logs. For the operator token:
  # docker compose run --rm secrets cat operator/token
  secrets:
    <<: *setup
    profiles: [tools]
    logging: {driver: none}
    working_dir: /secrets
    entrypoint: [env, --]
    command: [bash]

  postgresql:
    <<: *confined
    image: *postgres-image
    user: postgres
    group_add: ["10001"]
    restart: unless-stopped
    entrypoint: [bash, /postgresql.sh]
    # The fast, clean shutdown. SIGTERM would wait for every client to leave.
    stop_signal: SIGINT
    stop_grace_period: 60s
    shm_size: 128m
    environment:
      PGDATA: /var/lib/postgresql/postern
      PGHOST: /tmp
    tmpfs: ["/tmp:mode=1777,size=64m"]
    volumes:
      - ./compose/postgresql.sh:/postgresql.sh:ro
      - postgresql-secrets:/secrets:ro
      - data:/var/lib/postgresql
    networks: [database]
    depends_on:
      setup: {condition: service_completed_successfully}
    healthcheck:
      <<: *healthcheck
      test: [CMD, bash, /postgresql.sh, ready]

  # The broker for events, which are off until the settings name it. See docs/operating.md.
  redpanda:
    <<: *confined
    profiles: [events]
    image: ${POSTERN_REDPANDA_IMAGE:-redpandadata/redpanda:v26.1.13}
    user: "101:101"
    group_add: ["10001"]
    restart: unless-stopped
    entrypoint: [bash, /redpanda.sh]
    tmpfs: ["/etc/redpanda:mode=1777,size=1m"]
    volumes:
      - ./compose/redpanda.sh:/redpanda.sh:ro
      - redpanda-secrets:/secrets:ro
      - events:/var/lib/redpanda/data
    networks: [events]
    depends_on:
      setup: {condition: service_completed_successfully}

  contract-svc:
    <<: *sandboxing-service
    image: postern/contract-svc:0.2.0
    environment:
      <<: [*environment, *database-environment]
    volumes:
      - contract-secrets:/secrets:ro
      - ${POSTERN_SETTINGS:-./compose/settings}/contract-svc:/etc/postern:ro
    networks: [services, database, outside]
    depends_on:
      postgresql: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, /opt/postern/healthy, "7081"]

  credential-svc:
    <<: *service
    image: postern/credential-svc:0.2.0
    environment:
      <<: [*environment, *database-environment]
      POSTERN_KEYS_FILE: /secrets/keys.json
    volumes:
      - credential-secrets:/secrets:ro
      - ${POSTERN_SETTINGS:-./compose/settings}/credential-svc:/etc/postern:ro
    networks: [services, database, outside]
    depends_on:
      postgresql: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, /opt/postern/healthy, "7083"]

  egress-svc:
    <<: *service
    image: postern/egress-svc:0.2.0
    environment:
      <<: [*environment, *caller-environment]
    volumes:
      - egress-secrets:/secrets:ro
      - ${POSTERN_SETTINGS:-./compose/settings}/egress-svc:/etc/postern:ro
    networks: [services, outside]
    depends_on:
      contract-svc: {condition: service_healthy}
      credential-svc: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, /opt/postern/healthy, "7082"]

  controller-svc:
    <<: *sandboxing-service
    image: postern/controller-svc:0.2.0
    environment:
      <<: [*environment, *database-environment, *caller-environment]
      POSTERN_KEYS_FILE: /secrets/keys.json
      POSTERN_SERVICE_PEERS_EGRESS: http://egress-svc:7082
      POSTERN_CONTROLLER_PUBLIC_URL: ${POSTERN_PUBLIC_URL:-http://127.0.0.1:${POSTERN_PORT:-8080}}
    volumes:
      - controller-secrets:/secrets:ro
      - ${POSTERN_SETTINGS:-./compose/settings}/controller-svc:/etc/postern:ro
    networks: [services, database, events, front]
    # The engine still resolves the containers' names, and has nowhere to forward any other: DNS is a way out too.
    dns: [127.0.0.1]
    ports:
      - "${POSTERN_ADDRESS:-127.0.0.1}:${POSTERN_PORT:-8080}:8080"
    depends_on:
      egress-svc: {condition: service_healthy}
    healthcheck:
      <<: *healthcheck
      test: [CMD, /opt/postern/healthy, "7080"]

networks:
  services:
    internal: true
  database:
    internal: true
  events:
    internal: true
  # A port cannot be published from an internal network. Without masquerading, no answer finds its way back to this one.
  front:
    driver_opts:
      com.docker.network.bridge.enable_ip_masquerade: "false"
    # Fixed, so that a firewall rule can name it.
    ipam:
      config:
        - subnet: ${POSTERN_FRONT_SUBNET:-10.231.80.0/29}
  outside: {}

volumes:
  data: {}
  operator-secrets: {}
  postgresql-secrets: {}
  controller-secrets: {}
  contract-secrets: {}
  egress-secrets: {}
  credential-secrets: {}
  redpanda-secrets: {}
  events: {}
