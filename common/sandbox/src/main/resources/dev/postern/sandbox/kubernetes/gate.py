"""Answers the system calls that the gate, a seccomp filter, holds: each new process, thread and socket."""

import contextlib
import errno
import fcntl
import os
import socket
import struct
from collections.abc import Callable

NOTIFICATION_BYTES = 80
# Its id, the call's number and the call's second argument.
NOTIFICATION = struct.Struct("Q8xi20xQ")
RECEIVE = 0xC0502100
ANSWER = 0xC0182101
ADD_DESCRIPTOR = 0x40182103
CONTINUE = 1
AS_THE_RESULT = 2


def answer(gate: int, socket_call: int, may_fork: Callable[[], bool]) -> None:
    notification = bytearray(NOTIFICATION_BYTES)
    # The caller may have been killed or interrupted since it asked.
    with contextlib.suppress(FileNotFoundError, ProcessLookupError, InterruptedError):
        fcntl.ioctl(gate, RECEIVE, notification)
        asked, call, kind = NOTIFICATION.unpack_from(notification)
        if call != socket_call:
            verdict = (0, CONTINUE) if may_fork() else (-errno.EAGAIN, 0)
            fcntl.ioctl(gate, ANSWER, struct.pack("QqiI", asked, 0, *verdict))
            return
        try:
            give_socket(gate, asked, kind)
        except OSError as error:
            fcntl.ioctl(gate, ANSWER, struct.pack("QqiI", asked, 0, -(error.errno or errno.EPERM), 0))


def give_socket(gate: int, asked: int, kind: int) -> None:
    """A Pod has a network, so the caller gets a socket that is bound to loopback, which it cannot undo."""
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM) as bound:
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
        # The last attempt's connections may still hold the relay's ports.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.setblocking(not kind & socket.SOCK_NONBLOCK)
        request = struct.pack("QIIII", asked, AS_THE_RESULT, bound.fileno(), 0, kind & os.O_CLOEXEC)
        fcntl.ioctl(gate, ADD_DESCRIPTOR, request)
