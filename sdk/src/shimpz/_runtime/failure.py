"""Turns what an Action raised into a bounded, redacted diagnostic. It carries no traceback and no local value."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from shimpz._grammar import LABEL
from shimpz._runtime.redaction import redact
from shimpz.fetch import BODY_RULE

_MAX_TEXT_BYTES = 2048
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ud800-\udfff]")


def describe(error: BaseException, secrets: Iterable[str], *, withhold: bool) -> dict[str, object]:
    """With `withhold`, free text is left out, because it could quote a person's file.

    HTTP details come from the attributes that client libraries put on their errors: `response`, `request` and
    `request_info`.
    """
    screen = _Screen(tuple(secrets))
    excerpt = _first(error, str, "response.text")
    provider, message = _provider(error), _message(error)
    failure: dict[str, object] = {
        "error_type": re.sub(r"[^!-~]", "_", screen.text(_type_name(error), 128)) or "Exception",
        "message": "" if withhold and message != BODY_RULE else screen.text(message),
        "provider": provider if provider and screen.text(provider) == provider else None,
        "http_status": _status(error),
        "response_excerpt": None if withhold or excerpt is None else screen.text(str(excerpt)),
    }
    return failure | {"redacted": screen.redacted or withhold, "truncated": screen.truncated}


class _Screen:
    """Cleans texts and remembers whether it changed or cut any."""

    def __init__(self, secrets: tuple[str, ...]) -> None:
        self._secrets = secrets
        self.redacted = False
        self.truncated = False

    def text(self, original: str, limit: int = _MAX_TEXT_BYTES) -> str:
        # Redact before cutting, or the cut could leave the start of a secret that no longer matches.
        clean = _UNSAFE.sub("\ufffd", redact(original, self._secrets).replace("\r\n", "\n"))
        encoded = clean.encode("utf-8")
        self.redacted |= clean != original
        self.truncated |= len(encoded) > limit
        return encoded[:limit].decode("utf-8", "ignore")


def _type_name(error: BaseException) -> str:
    kind = type(error)
    return kind.__qualname__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__qualname__}"


def _message(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def _status(error: BaseException) -> int | None:
    own = ["status"] if _first(error, object, "request_info") else []
    status = _first(error, int, "response.status_code", "response.status", *own)
    return int(status) if isinstance(status, int) and 100 <= status <= 599 else None


def _provider(error: BaseException) -> str | None:
    url = _first(error, object, "response.url", "response.request.url", "request.url", "request_info.url")
    try:
        host = urlsplit(str(url)).hostname or ""
    except Exception:
        return None
    return host if len(host) <= 253 and re.fullmatch(rf"{LABEL}(?:\.{LABEL})*", host) else None


def _first(error: BaseException, kind: type, *paths: str) -> object:
    """The first attribute path that holds a `kind`. The attributes are the author's, so reading one may raise."""
    for path in paths:
        value: object = error
        try:
            for name in path.split("."):
                value = getattr(value, name)
        except Exception:
            continue
        if value is not None and isinstance(value, kind):
            return value
    return None
