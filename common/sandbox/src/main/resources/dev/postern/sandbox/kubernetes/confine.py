"""Starts a command under the limits and the seccomp filters."""

import ctypes
import os
import resource
import signal
import socket
import struct
import sys
from typing import NamedTuple

MIB = 1 << 20
MALLOC_ARENA = 64 * MIB
SET_MODE_FILTER = 1
NEW_LISTENER = 8
CONFINED = b"confined"

libc = ctypes.CDLL(None, use_errno=True)


class Rules(NamedTuple):
    memory_mib: int
    tmp_mib: int
    processes: int
    open_files: int
    reserved_mib: int
    seccomp_call: int
    socket_call: int
    allowlist: bytes
    gate: bytes
    # The program that every command runs behind, or nothing.
    relay: bytes


def spawn(
    rules: Rules, command: list[bytes], environment: dict[bytes, bytes], pipes: list[int]
) -> tuple[int, list[int]]:
    """Returns the pid, and the descriptor on which its forks wait if the kernel offers one. Raises if nothing ran."""
    if rules.relay:
        command = [os.fsencode(sys.executable), b"-IBSu", rules.relay, *command]
    ours, theirs = socket.socketpair()
    pid = os.fork()
    if pid == 0:
        try:
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
            os.closerange(3, theirs.fileno())
            os.closerange(theirs.fileno() + 1, 1 << 16)
            confine(rules, theirs)
            os.execve(command[0], command, environment)
        except OSError as error:
            os.write(2, f"{error}\n".encode())
        finally:
            os._exit(127)
    theirs.close()
    with ours:
        gates = socket.recv_fds(ours, 1, 1)[1]
        if ours.recv(len(CONFINED)) != CONFINED:
            raise OSError("the limits or the seccomp filters could not be set; a relay needs seccomp listeners")
    return pid, gates


def confine(rules: Rules, supervisor: socket.socket) -> None:
    os.setsid()
    os.chdir("/tmp")
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    limits = {
        resource.RLIMIT_DATA: rules.memory_mib * MIB,
        resource.RLIMIT_AS: (rules.memory_mib + rules.reserved_mib) * MIB + rules.processes * MALLOC_ARENA,
        resource.RLIMIT_STACK: 8 * MIB,
        resource.RLIMIT_FSIZE: 2 * rules.tmp_mib * MIB,
        resource.RLIMIT_NOFILE: rules.open_files,
        resource.RLIMIT_SIGPENDING: 256,
        resource.RLIMIT_MSGQUEUE: 0,
        resource.RLIMIT_CORE: 1,
    }
    # Linux counts RLIMIT_NPROC over every Pod of the node with this uid, so the supervisor counts instead. That limit
    # is for a kernel without listeners, such as gVisor's, which each Pod has to itself.
    try:
        gates = [install(rules, rules.gate, NEW_LISTENER)]
    except OSError:
        if rules.relay:
            # Only the gate keeps a socket off the Pod's network.
            raise
        gates = []
        limits[resource.RLIMIT_NPROC] = rules.processes
    socket.send_fds(supervisor, [b"\0"], gates)
    for gate in gates:
        os.close(gate)
    for kind, wanted in limits.items():
        ceiling = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling),) * 2)
    install(rules, rules.allowlist, 0)
    supervisor.send(CONFINED)


def install(rules: Rules, program: bytes, flags: int) -> int:
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    result: int = libc.syscall(*map(ctypes.c_long, (rules.seccomp_call, SET_MODE_FILTER, flags)), header)
    if result < 0:
        raise OSError(ctypes.get_errno(), "seccomp")
    return result
