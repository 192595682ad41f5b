"""Provider calls. The Action has no network: it describes a call on stdout and reads the outcome from stdin."""

import binascii
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TextIO

from shimpz._json import strict_loads, well_formed, wire

Headers = Mapping[str, str] | Iterable[tuple[str, str]]

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
_ERROR_CODES = ("refused", "credential-missing", "unavailable", "failed")
_MAX_CALLS = 16
_MAX_BODY_BYTES = 262_144
_MAX_REPLY_CHARACTERS = 6_291_456
BODY_RULE = f"the fetch body must be bytes or a string of at most {_MAX_BODY_BYTES} bytes"


class FetchError(Exception):
    """The call produced no response. Only after the code `failed` may the provider have received it."""

    def __init__(self, code: str) -> None:
        super().__init__(f"provider call {code}")
        self.code = code


@dataclass(frozen=True)
class Response:
    """A provider's answer, whatever its status. Redirects are not followed."""

    status: int
    headers: tuple[tuple[str, str], ...]
    body: bytes

    def header(self, name: str) -> str | None:
        """The first header of that name, ignoring case."""
        return next((value for key, value in self.headers if key.lower() == name.lower()), None)

    def text(self) -> str:
        """The body in the charset that it declares, or else in UTF-8. What cannot be decoded becomes U+FFFD."""
        declared = re.search(r'(?i);\s*charset\s*=\s*"?([\w.:+-]+)', self.header("content-type") or "")
        try:
            text = self.body.decode(declared[1] if declared else "utf-8", "replace")
        except LookupError:
            text = self.body.decode("utf-8", "replace")
        return text.removeprefix("\ufeff")

    def json(self) -> Any:
        text = self.text()
        data = strict_loads(text)
        return well_formed(data) if "\\ud" in text or "\\uD" in text else data


class ProviderChannel:
    """One attempt's line to the controller. An exchange blocks, so calls never overlap."""

    def __init__(self, replies: TextIO, calls: TextIO) -> None:
        self._replies = replies
        self._calls = calls
        self._count = 0

    def exchange(self, frame: Mapping[str, object]) -> Response:
        if self._count == _MAX_CALLS:
            raise FetchError("refused")
        self._count += 1
        self._calls.write(wire(frame, sort_keys=False) + "\n")
        self._calls.flush()
        return _parse_reply(self._replies.readline(_MAX_REPLY_CHARACTERS + 1))


def fetch_frame(
    method: str, url: str, headers: Headers, body: bytes | str | None, timeout_ms: int | None
) -> dict[str, object]:
    if method not in _METHODS:
        raise ValueError(f"the fetch method must be one of {', '.join(_METHODS)}")
    if not isinstance(url, str) or not url.startswith("https://"):
        raise ValueError("the fetch url must be a string that starts with https://")
    pairs = list(headers.items() if isinstance(headers, Mapping) else headers)
    if not all(_is_pair(pair, tuple) for pair in pairs):
        raise ValueError("fetch headers must be a mapping, or a sequence of (name, value) tuples, of strings")
    frame: dict[str, object] = {"type": "fetch", "method": method, "url": url, "headers": pairs}
    if body is not None:
        content = body.encode("utf-8") if isinstance(body, str) else body
        if not isinstance(content, bytes) or len(content) > _MAX_BODY_BYTES:
            raise ValueError(BODY_RULE)
        frame["body"] = binascii.b2a_base64(content, newline=False).decode("ascii")
    if timeout_ms is not None:
        if type(timeout_ms) is not int or not 1 <= timeout_ms <= 30_000:
            raise ValueError("the fetch timeout_ms must be an integer from 1 to 30000")
        frame["timeout_ms"] = timeout_ms
    return frame


def service_url(service: str, operation: str, query: Mapping[str, str]) -> str:
    from urllib.parse import urlencode  # Few Actions need it, and every cold start would pay for it.

    return f"https://{service}.service.invalid/{operation.replace('.', '/')}?{urlencode(query)}"


def _parse_reply(line: str) -> Response:
    reply: Any = strict_loads(line) if 0 < len(line.removesuffix("\n")) <= _MAX_REPLY_CHARACTERS else None
    match reply:
        case {"error": code} if len(reply) == 1 and code in _ERROR_CODES:
            raise FetchError(code)
        case {"status": int(status), "headers": list(headers), "body": str(body)} if (
            len(reply) == 3 and 100 <= status <= 599 and all(_is_pair(pair, list) for pair in headers)
        ):
            return Response(status, tuple(map(tuple, headers)), binascii.a2b_base64(body, strict_mode=True))
    raise ValueError("the reply to a provider call is missing or malformed")


def _is_pair(pair: Any, container: type[Sequence[object]]) -> bool:
    return isinstance(pair, container) and len(pair) == 2 and all(isinstance(part, str) for part in pair)
