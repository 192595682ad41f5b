"""The one command that runs in the container, which may have been started before its call came."""

import os
import time

import confine
import container
import gate

SAMPLE_SECONDS = 0.05


class Child:
    """`request` is the payload of a START frame."""

    def __init__(self, rules: confine.Rules, request: bytes) -> None:
        self.rules = rules
        self.request = request
        variables, _, command = request.partition(b"\0\0")
        environment = dict(variable.split(b"=", 1) for variable in variables.split(b"\0"))
        (stdin, feed), (output, stdout), (errors, stderr) = os.pipe(), os.pipe(), os.pipe()
        self.pid, self.gates = confine.spawn(rules, command.split(b"\0"), environment, [stdin, stdout, stderr])
        for ours, theirs in ((feed, stdin), (output, stdout), (errors, stderr)):
            os.set_blocking(ours, False)
            os.close(theirs)
        self.stdin: int | None = feed
        self.outputs = {output: b"O", errors: b"E"}
        self.status: int | None = None
        self.exceeded_memory = False
        self.started = self._sampled = time.monotonic()

    def is_running(self) -> bool:
        """Looks at it. Call this at least every SAMPLE_SECONDS."""
        self.status = container.reap(wait=False).get(self.pid, self.status)
        if time.monotonic() - self._sampled >= SAMPLE_SECONDS:
            self.exceeded_memory |= container.exceeds_memory(self.rules.memory_mib << 10)
            self._sampled = time.monotonic()
        return self.status is None and not self.exceeded_memory

    def answer(self, listener: int) -> None:
        gate.answer(listener, self.rules.socket_call, lambda: len(container.threads()) < self.rules.processes)

    def end(self) -> None:
        """Ends every process. What they wrote can still be read."""
        self.status = container.end_processes().get(self.pid, self.status)
        self.close_stdin()
        while self.gates:
            os.close(self.gates.pop())

    def close_stdin(self) -> None:
        if self.stdin is not None:
            os.close(self.stdin)
        self.stdin = None


class Spare:
    """Holds a child that was started ahead. It imports and waits under an attempt's limits, and for a bounded time."""

    def __init__(self, rules: confine.Rules, seconds: float) -> None:
        self.rules = rules
        self.seconds = seconds
        self.child: Child | None = None

    def start(self, request: bytes) -> None:
        if self.seconds:
            self.child = Child(self.rules, request)

    def tend(self) -> None:
        if self.child and (not self.child.is_running() or time.monotonic() - self.child.started > self.seconds):
            self.discard()

    def take_or_start(self, request: bytes) -> Child:
        self.tend()
        if self.child is None or self.child.request != request:
            self.discard()
            return Child(self.rules, request)
        child, self.child = self.child, None
        return child

    def discard(self) -> None:
        if self.child:
            self.child.end()
            for output in self.child.outputs:
                os.close(output)
            container.wipe_all()
        self.child = None
