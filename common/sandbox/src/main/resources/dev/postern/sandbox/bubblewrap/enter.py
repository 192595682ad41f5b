"""The first program inside the sandbox: sets the limits, waits until the service watches it, and becomes the command.

The limits are set here and not before bubblewrap, because only inside its own user namespace does an attempt have a
process count of its own.
"""

import os
import resource
import sys

MIB = 1 << 20
MALLOC_ARENA = 64 * MIB

memory_mib, processes, open_files, reserved_mib = map(int, sys.argv[1:5])
limits = {
    resource.RLIMIT_DATA: memory_mib * MIB,
    # glibc reserves address space for each thread that it never touches.
    resource.RLIMIT_AS: (memory_mib + reserved_mib) * MIB + processes * MALLOC_ARENA,
    resource.RLIMIT_STACK: 8 * MIB,
    resource.RLIMIT_NPROC: processes,
    resource.RLIMIT_NOFILE: open_files,
    resource.RLIMIT_SIGPENDING: 256,
    # Unlike 0, a limit of 1 also stops a dump that the host pipes to a crash reporter.
    resource.RLIMIT_CORE: 1,
}
if os.getpid() == 1:
    # Only a template is process 1. Its count takes in all its children, and each of those sets a limit of its own.
    del limits[resource.RLIMIT_NPROC]
for kind, wanted in limits.items():
    ceiling = resource.getrlimit(kind)[1]
    limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    resource.setrlimit(kind, (limit, limit))
os.closerange(3, 1 << 16)

# If the service died before bubblewrap could tie itself to it, no answer comes and nothing runs.
os.write(1, b"\0")
if os.read(0, 1):
    environment = {name: value for name, value in os.environ.items() if name.startswith(("SHIMPZ_", "PYTHON"))}
    command = sys.argv[5:]
    try:
        os.execve(command[0], command, environment)
    except PermissionError:
        # An artifact on a file system that is mounted noexec, as /dev/shm often is. Its interpreter can still read it.
        with open(command[0], "rb") as script:
            first_line = script.readline(256)
        if not first_line.startswith(b"#!"):
            raise
        interpreter = os.fsdecode(first_line[2:]).strip().split(maxsplit=1)
        os.execve(interpreter[0], [*interpreter, *command], environment)
