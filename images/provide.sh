#!/bin/sh
# Runs while an image is built: installs whichever of the named things the base lacks, and adds the image's user.
set -eu

packages=
for thing; do
  case $thing in
    certificates) [ -s /etc/ssl/certs/ca-certificates.crt ] || packages="$packages ca-certificates" ;;
    java) command -v java >/dev/null || packages="$packages default-jre-headless" ;;
    bubblewrap) command -v bwrap >/dev/null || packages="$packages bubblewrap" ;;
    # With what zoneinfo and manylinux wheels expect of the system.
    python) command -v python3 >/dev/null || packages="$packages python3 tzdata libatomic1 libstdc++6" ;;
    node) command -v node >/dev/null || packages="$packages nodejs" ;;
    *)
      echo "provide.sh knows certificates, java, bubblewrap, python and node, but not $thing" >&2
      exit 2
      ;;
  esac
done

if [ -n "$packages" ]; then
  # Debian's slim images lack this directory, and the JRE's package fails without it.
  mkdir -p /usr/share/man/man1
  apt-get -qq update
  # shellcheck disable=SC2086
  DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $packages
  apt-get clean
  rm -rf /var/lib/apt/lists/*
fi

# A base may bring a Python of its own, under /usr/local.
if python=$(command -v python3) && [ ! -e /usr/bin/python3 ]; then
  ln -s "$python" /usr/bin/python3
fi

# In a Pod, an artifact's programs hide /usr/local/bin.
if node=$(command -v node) && [ ! -e /usr/bin/node ]; then
  cp "$node" /usr/bin/node
fi

echo 'postern:x:10001:10001::/tmp:/usr/sbin/nologin' >>/etc/passwd
echo 'postern:x:10001:' >>/etc/group
find / -xdev -type f -perm /6000 -exec chmod a-s {} +
