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
import time

import confine
import container
from frames import CHUNK, Link, read_some, write_some

PR_SET_DUMPABLE = 4
SAMPLE_SECONDS = 0.05
KILLED = 128 + signal.SIGKILL


class Attempt:
    """The frames are those of Frame.java."""

    def __init__(self, rules: confine.Rules, link: Link, wakeup: int) -> None:
        self.rules = rules
        self.link = link
        self.wakeup = wakeup
        self.pid = 0
        self.gates: list[int] = []
        self.outputs: dict[int, bytes] = {}
        self.stdin: int | None = None
        self.input = bytearray()
        self.input_ended = False
        self.stopped = False
        self.done = False

    def serve(self) -> None:
        self.link.send(b"R", "{}.{}".format(*sys.version_info).encode())
        ended: dict[int, int] = {}
        sampled = time.monotonic()
        while not (self.stopped or self.pid in ended or self.link.is_lost()):
            self.step()
            ended = container.reap(wait=False)
            if self.pid and time.monotonic() - sampled >= SAMPLE_SECONDS:
                if container.exceeds_memory(self.rules.memory_mib << 10):
                    self.link.send(b"M")
                    self.stopped = True
                sampled = time.monotonic()
        self.stopped = True
        ended = container.end_processes() | ended
        while self.outputs:
            self.forward(next(iter(self.outputs)))
        self.close_stdin()
        while self.gates:
            os.close(self.gates.pop())
        self.link.send(b"X", bytes([ended.get(self.pid, KILLED)]))
        self.link.flush()

        for place in container.writable_places():
            container.wipe(place)
        self.link.send(b"W")
        while not (self.done or self.link.is_lost()):
            self.step()

    def step(self) -> None:
        """Waits until something can move, and moves it."""
        self.link.flush()
        poll = select.poll()
        for readable in (self.link.source, self.wakeup, *self.gates):
            poll.register(readable, select.POLLIN)
        # While the service does not read, the attempt's own writes block.
        for output in self.outputs if len(self.link.unsent) < CHUNK else ():
            poll.register(output, select.POLLIN)
        if self.link.unsent:
            poll.register(self.link.sink, select.POLLOUT)
        if self.input and self.stdin is not None:
            poll.register(self.stdin, select.POLLOUT)

        for descriptor, events in poll.poll(1000 * (SAMPLE_SECONDS if self.pid else 1)):
            if descriptor == self.wakeup:
                read_some(descriptor)
            elif descriptor in self.outputs:
                self.forward(descriptor)
            elif descriptor in self.gates and events & select.POLLIN:
                confine.answer_fork(descriptor, len(container.threads()) < self.rules.processes)
        for kind, payload in self.link.receive():
            self.obey(kind, payload)
        if self.stdin is not None and (not write_some(self.stdin, self.input) or (self.input_ended and not self.input)):
            self.close_stdin()

    def obey(self, kind: bytes, payload: bytes) -> None:
        if kind == b"S" and not (self.pid or self.stopped):
            self.start(payload)
        elif kind == b"I" and self.stdin is not None:
            self.input += payload
        elif kind == b"C":
            self.input_ended = True
        elif kind == b"K":
            self.stopped = True
        elif kind == b"D":
            self.done = True

    def start(self, request: bytes) -> None:
        variables, _, command = request.partition(b"\0\0")
        environment = dict(variable.split(b"=", 1) for variable in variables.split(b"\0"))
        (stdin, self.stdin), (output, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
        self.pid, self.gates = confine.spawn(self.rules, command.split(b"\0"), environment, [stdin, stdout, stderr])
        self.outputs = {output: b"O", errors: b"E"}
        for ours, theirs in ((self.stdin, stdin), (output, stdout), (errors, stderr)):
            os.set_blocking(ours, False)
            os.close(theirs)
        self.link.send(b"G")

    def forward(self, output: int) -> None:
        chunk = read_some(output)
        if chunk is not None:
            self.link.send(self.outputs[output], chunk)
        if chunk == b"":
            del self.outputs[output]
            os.close(output)

    def close_stdin(self) -> None:
        if self.stdin is not None:
            os.close(self.stdin)
        self.stdin = None


def main(settings: str) -> None:
    if os.getpid() != 1:
        sys.exit("the supervisor is not process 1 of its container; the Pod must not share a process namespace")
    if confine.libc.prctl(PR_SET_DUMPABLE, ctypes.c_ulong(0)):
        sys.exit("the supervisor cannot protect its memory")
    *numbers, allowlist, fork_gate = settings.split()
    memory_mib, tmp_mib, processes, open_files, call = map(int, numbers)
    filters = bytes.fromhex(allowlist), bytes.fromhex(fork_gate)
    rules = confine.Rules(memory_mib, tmp_mib, processes, open_files, call, *filters)

    wakeup, waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    with socket.socket(socket.AF_UNIX) as server:
        server.bind("\0postern")
        server.listen()
        while True:
            with server.accept()[0] as keeper:
                streams = socket.recv_fds(keeper, 1, 2)[1]
                if streams:
                    Attempt(rules, Link(*streams), wakeup).serve()
                for stream in streams:
                    os.close(stream)
