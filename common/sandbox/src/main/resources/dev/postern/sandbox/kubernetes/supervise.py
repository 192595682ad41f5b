"""Process 1 of the container where attempts run. It serves one at a time, and cleans up after each.

An attempt has the same uid, yet cannot interfere: the kernel drops the signals that process 1 has no handler for, and
an undumpable process's memory and descriptors are closed to its own user. Any failure here ends the container.
"""

import ctypes
import os
import select
import signal
import socket
import sys

import confine
import container
from child import SAMPLE_SECONDS, Child, Spare
from frames import CHUNK, Link, read_some, write_some

PR_SET_DUMPABLE = 4
KILLED = 128 + signal.SIGKILL


def wait(child: Child | None, wakeup: int, watched: dict[int, int]) -> list[int]:
    """Waits for an event on `watched`, or until the child is due a look. Its gate is answered meanwhile."""
    gates = child.gates if child else []
    poll = select.poll()
    for descriptor, events in (dict.fromkeys((wakeup, *gates), select.POLLIN) | watched).items():
        poll.register(descriptor, events)
    ready = dict(poll.poll(1000 * (SAMPLE_SECONDS if child else 1)))
    if wakeup in ready:
        read_some(wakeup)
    for gate in gates:
        if child and ready.get(gate, 0) & select.POLLIN:
            child.answer(gate)
    return [descriptor for descriptor in watched if descriptor in ready]


class Attempt:
    """The frames are those of Frame.java."""

    def __init__(self, spare: Spare, link: Link, wakeup: int) -> None:
        self.spare = spare
        self.link = link
        self.wakeup = wakeup
        self.child: Child | None = None
        self.is_action = False
        self.input = bytearray()
        self.input_ended = False
        self.stopped = False
        self.done = False

    def serve(self) -> None:
        self.link.send(b"R", "{}.{}".format(*sys.version_info).encode())
        while not (self.stopped or self.link.is_lost()) and (self.child is None or self.child.is_running()):
            self.step()
            self.spare.tend()
        self.stopped = True
        self.spare.discard()
        self.link.send(b"X", bytes([self.finish(self.child) if self.child else KILLED]))
        self.link.flush()

        container.wipe_all()
        self.link.send(b"W")
        while not (self.done or self.link.is_lost()):
            self.step()
        if self.child and self.is_action and self.done:
            self.spare.start(self.child.request)

    def finish(self, child: Child) -> int:
        if child.exceeded_memory:
            self.link.send(b"M")
        child.end()
        while child.outputs:
            self.forward(child, next(iter(child.outputs)))
        return KILLED if child.status is None else child.status

    def step(self) -> None:
        """Waits until something can move, and moves it."""
        self.link.flush()
        child = self.child
        watched = {self.link.source: select.POLLIN}
        # While the service does not read, the attempt's own writes block.
        if child and len(self.link.unsent) < CHUNK:
            watched |= dict.fromkeys(child.outputs, select.POLLIN)
        if self.link.unsent:
            watched[self.link.sink] = select.POLLOUT
        if child and child.stdin is not None and self.input:
            watched[child.stdin] = select.POLLOUT

        for descriptor in wait(child or self.spare.child, self.wakeup, watched):
            if child and descriptor in child.outputs:
                self.forward(child, descriptor)
        for kind, payload in self.link.receive():
            self.obey(kind, payload)
        if self.child:
            self.feed(self.child)

    def obey(self, kind: bytes, payload: bytes) -> None:
        if kind in (b"S", b"A") and not (self.child or self.stopped):
            self.child = self.spare.take_or_start(payload)
            self.is_action = kind == b"A"
            self.link.send(b"G")
        elif kind == b"I" and self.child and self.child.stdin is not None:
            self.input += payload
        elif kind == b"C":
            self.input_ended = True
        elif kind == b"K":
            self.stopped = True
        elif kind == b"D":
            self.done = True

    def feed(self, child: Child) -> None:
        if child.stdin is not None and (
            not write_some(child.stdin, self.input) or (self.input_ended and not self.input)
        ):
            child.close_stdin()

    def forward(self, child: Child, output: int) -> None:
        chunk = read_some(output)
        if chunk is not None:
            self.link.send(child.outputs[output], chunk)
        if chunk == b"":
            del child.outputs[output]
            os.close(output)


def main(settings: str) -> None:
    if os.getpid() != 1:
        sys.exit("the supervisor is not process 1 of its container; the Pod must not share a process namespace")
    if confine.libc.prctl(PR_SET_DUMPABLE, ctypes.c_ulong(0)):
        sys.exit("the supervisor cannot protect its memory")
    *numbers, allowlist, gate, relay = settings.split(" ")
    memory_mib, tmp_mib, processes, open_files, reserved_mib, seccomp_call, socket_call, ahead_ms = map(int, numbers)
    limits = memory_mib, tmp_mib, processes, open_files, reserved_mib
    filters = bytes.fromhex(allowlist), bytes.fromhex(gate)
    rules = confine.Rules(*limits, seccomp_call, socket_call, *filters, relay.encode())
    spare = Spare(rules, ahead_ms / 1000)

    wakeup, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    with socket.socket(socket.AF_UNIX) as server:
        server.bind("\0postern")
        server.listen()
        while True:
            while not wait(spare.child, wakeup, {server.fileno(): select.POLLIN}):
                spare.tend()
            with server.accept()[0] as keeper:
                streams = socket.recv_fds(keeper, 1, 2)[1]
                if streams:
                    Attempt(spare, Link(*streams), wakeup).serve()
                for stream in streams:
                    os.close(stream)
