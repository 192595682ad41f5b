"""Runs inside the sandbox, and exits with a reason unless Python works and each kind of confinement holds.

A service waits for this before it listens, so it imports little.
"""

import _socket
import os
import resource
import select
import sys
from collections.abc import Callable


def require_refused(what: str, attempt: Callable[[], object]) -> None:
    try:
        attempt()
    except OSError:
        return
    sys.exit(f"a sandboxed process could {what}")


# What an event loop needs.
select.epoll().register(_socket.socketpair()[0].detach())
if (os.getuid(), os.getgid()) != (10001, 10001):
    sys.exit("a sandboxed process has the wrong user")
require_refused("open a socket", _socket.socket)
require_refused("write outside /tmp", lambda: os.mkdir("/probe"))
require_refused("see the host's files", lambda: os.stat("/etc"))
resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
require_refused("exceed its process limit", os.fork)
