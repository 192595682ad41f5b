# Add this file when the engine is Podman, and the firewall rule in docs/deploying.md.

# Compose sends a seccomp profile's content where Podman expects its path. Podman's default profile allows bubblewrap.
x-sandboxing-service: &sandboxing-service
  security_opt: !override
    - no-new-privileges:true
    - apparmor=${POSTERN_APPARMOR:-postern-bubblewrap}

services:
  contract-svc: *sandboxing-service
  controller-svc:
    <<: *sandboxing-service
    # Podman would use this address in place of its own resolver, and not behind it.
    dns: !reset []
