"""The line to the controller, which every thread of the relay shares."""

import json
import select
import sys
import threading
from typing import Any

Json = dict[str, Any]


class Channel:
    """Carries one exchange at a time, and none before the call has begun or after it has ended."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open = False

    def has_call(self) -> bool:
        return bool(select.select([sys.stdin], [], [], 0)[0])

    def begin(self) -> bytes:
        """Waits for the invocation."""
        line = sys.stdin.buffer.readline()
        self._open = True
        return line

    def exchange(self, frame: bytes) -> bytes:
        with self._lock:
            if not self._open:
                return b'{"error":"unavailable"}\n'
            _write(frame)
            return sys.stdin.buffer.readline()

    def fetch(self, method: str, url: str, headers: list[tuple[str, str]], body: str) -> Json:
        frame = {"type": "fetch", "method": method, "url": url, "headers": headers, "body": body}
        reply: Json = json.loads(self.exchange(encode(frame)))
        return reply

    def send(self, line: bytes, *, last: bool = False) -> None:
        with self._lock:
            self._open = self._open and not last
            _write(line)


def encode(message: Json) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def _write(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()
