"""Runs in a template's sandbox, and exits with 0 only if a child can confine itself as a template's children do."""

import ctypes
import os
import signal
import sys

NEW_NAMESPACES = 0x10000000 | 0x20000000 | 0x20000 | 0x8000000

libc = ctypes.PyDLL(None)
maps = {"uid_map": os.getuid(), "gid_map": os.getgid()}
child = libc.syscall(*map(ctypes.c_long, (int(sys.argv[1]), NEW_NAMESPACES | signal.SIGCHLD, 0, 0, 0, 0)))
if child == 0:
    for name, number in maps.items():
        os.write(os.open(f"/tmp/proc/self/{name}", os.O_WRONLY), b"%d %d 1" % (number, number))
    os._exit(libc.mount(b"tmpfs", b"/tmp", b"tmpfs", ctypes.c_ulong(0), None) != 0)
sys.exit(child < 0 or os.waitpid(child, 0)[1] != 0)
