"""The supervisor's end of one exec stream. A frame is a letter, a four-byte length and that many bytes."""

import os
import struct
import time
from collections.abc import Iterator

HEADER = struct.Struct(">cI")
CHUNK = 1 << 16
SILENCE_SECONDS = 30


class Link:
    """Never blocks, so that neither a slow service nor a full pipe keeps the supervisor from its watch."""

    def __init__(self, source: int, sink: int) -> None:
        self.source = source
        self.sink = sink
        self.unsent = bytearray()
        self._unread = bytearray()
        self._heard = time.monotonic()
        self._broken = False
        os.set_blocking(source, False)
        os.set_blocking(sink, False)

    def is_lost(self) -> bool:
        """A replica whose machine died closes nothing, so silence counts too."""
        return self._broken or time.monotonic() - self._heard > SILENCE_SECONDS

    def send(self, kind: bytes, payload: bytes = b"") -> None:
        self.unsent += HEADER.pack(kind, len(payload)) + payload

    def flush(self) -> None:
        self._broken |= not write_some(self.sink, self.unsent)

    def receive(self) -> Iterator[tuple[bytes, bytes]]:
        chunk = read_some(self.source)
        if chunk is not None:
            self._broken |= not chunk
            self._heard = time.monotonic()
            self._unread += chunk
        while len(self._unread) >= HEADER.size:
            kind, length = HEADER.unpack_from(self._unread)
            end = HEADER.size + length
            if len(self._unread) < end:
                return
            payload = bytes(self._unread[HEADER.size : end])
            del self._unread[:end]
            yield kind, payload


def read_some(descriptor: int) -> bytes | None:
    """Empty at the end of the stream, and None if nothing has come yet."""
    try:
        return os.read(descriptor, CHUNK)
    except BlockingIOError:
        return None


def write_some(descriptor: int, pending: bytearray) -> bool:
    """Removes what could be written. False if the reader is gone."""
    try:
        while pending:
            del pending[: os.write(descriptor, pending[:CHUNK])]
    except BlockingIOError:
        pass
    except ConnectionError:
        return False
    return True
