"""Runs as an attempt, and exits with a reason unless Python works and each kind of confinement holds."""

import asyncio
import os
import socket
import sys

asyncio.run(asyncio.sleep(0))
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("the image's Python is older than 3.11")
if (os.getuid(), os.getgid()) != (10001, 10001):
    sys.exit("a sandboxed process has the wrong user")
for directory in ("/", "/opt/shimpz", "/usr/local/bin"):
    if not os.statvfs(directory).f_flag & os.ST_RDONLY:
        sys.exit(f"{directory} is writable")
if os.path.exists("/var/run/secrets/kubernetes.io"):
    sys.exit("the Pod was given a service-account token")
try:
    os.close(os.open("/proc/1/mem", os.O_RDONLY))
    sys.exit("a sandboxed process could reach its supervisor's memory")
except OSError:
    pass
try:
    socket.socket()
    sys.exit("a sandboxed process could open a socket")
except OSError:
    pass
if os.fork():
    os.wait()
