"""The JSON spellings that cross the boundary."""

import json
import re
from typing import Any, NoReturn

MAX_DOCUMENT_BYTES = 524_288


def strict_loads(text: str | bytes) -> Any:
    """Parse JSON, raising ValueError for a repeated key, NaN or Infinity."""
    try:
        return json.loads(text, object_pairs_hook=_unique, parse_constant=_refuse_constant)
    except RecursionError:
        raise ValueError("JSON is nested too deeply") from None


def wire(value: object, *, sort_keys: bool = True) -> str:
    """Compact, ASCII-only JSON, so its length is also its size in bytes."""
    return json.dumps(value, separators=(",", ":"), sort_keys=sort_keys, allow_nan=False)


def canonical(value: object, *, sort_keys: bool = True) -> str:
    """Compact JSON with non-ASCII text left as it is: the form that digests cover."""
    return json.dumps(value, separators=(",", ":"), sort_keys=sort_keys, allow_nan=False, ensure_ascii=False)


def document(value: object, *, sort_keys: bool = True) -> str:
    """`wire`, unless its escapes would pass the size limit. That limit counts the bytes of UTF-8."""
    text = wire(value, sort_keys=sort_keys)
    return text if len(text) < MAX_DOCUMENT_BYTES else canonical(value, sort_keys=sort_keys)


def well_formed(value: Any) -> Any:
    """JSON data with U+FFFD for each lone surrogate, which is what a text cut inside an emoji ends in."""
    if isinstance(value, str):
        return value if value.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", value)
    if isinstance(value, dict):
        return {well_formed(name): well_formed(member) for name, member in value.items()}
    return [well_formed(item) for item in value] if isinstance(value, list) else value


def value_count(value: object) -> int:
    """The document, its array elements and its member values, at every depth."""
    if isinstance(value, dict):
        return 1 + sum(map(value_count, value.values()))
    if isinstance(value, list):
        return 1 + sum(map(value_count, value))
    return 1


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("JSON object repeats a key")
    return members


def _refuse_constant(_: str) -> NoReturn:
    raise ValueError("JSON has no NaN or Infinity")
