"""Checks values against the schemas this SDK emits. A refusal names the place and the rule, never the value."""

import math
import re
from typing import Any

from shimpz._json import MAX_DOCUMENT_BYTES, document, strict_loads, wire
from shimpz._schema.constraints import Schema
from shimpz._schema.pattern import translate


def checked(schema: Schema, value: object, subject: str) -> Any:
    """`value` as plain JSON data, or ValueError. Nothing is coerced."""
    try:
        encoded = document(value, sort_keys=False)
    except (TypeError, ValueError, RecursionError):
        raise ValueError(f"{subject} is not JSON data; use dict, list, str, bool and finite numbers") from None
    if len(encoded.encode("utf-8", "replace")) > MAX_DOCUMENT_BYTES:
        raise ValueError(f"{subject} is larger than {MAX_DOCUMENT_BYTES} bytes of JSON")
    data = strict_loads(encoded)
    _check(schema, data, subject)
    return data


def _check(schema: Schema, value: Any, path: str) -> None:
    kind = schema["type"]
    if not _has_type(kind, value):
        raise ValueError(f"{path} must be of type {kind}")
    if kind == "object":
        _check_object(schema, value, path)
    elif kind == "array":
        _check_range(schema, "minItems", "maxItems", len(value), path)
        for index, item in enumerate(value):
            _check(schema["items"], item, f"{path}[{index}]")
        if schema.get("uniqueItems") and len(set(map(wire, value))) != len(value):
            raise ValueError(f"{path} breaks uniqueItems")
    elif kind == "string":
        _check_string(schema, value, path)
    else:
        _check_range(schema, "minimum", "maximum", value, path)


def _has_type(kind: str, value: object) -> bool:
    match value:
        case bool():
            return kind == "boolean"
        case int():
            return kind in ("integer", "number")
        case float():
            return kind == "number" or (kind == "integer" and value.is_integer())
    return type(value) is {"string": str, "array": list, "object": dict}.get(kind)


def _check_object(schema: Schema, value: dict[str, object], path: str) -> None:
    for name in schema["required"]:
        if name not in value:
            raise ValueError(f"{path}.{name} is required")
    for name, member in value.items():
        if name not in schema["properties"]:
            raise ValueError(f"{path} has a member that its type does not declare")
        _check(schema["properties"][name], member, f"{path}.{name}")


def _check_string(schema: Schema, value: str, path: str) -> None:
    try:
        value.encode("utf-8")
    except UnicodeEncodeError:
        raise ValueError(f"{path} holds a lone surrogate, which is not text") from None
    _check_range(schema, "minLength", "maxLength", len(value), path)
    if "enum" in schema and value not in schema["enum"]:
        raise ValueError(f"{path} must be one of {', '.join(schema['enum'])}")
    if "pattern" in schema and not re.search(translate(schema["pattern"]), value):
        raise ValueError(f"{path} does not match its pattern")


def _check_range(schema: Schema, low: str, high: str, measure: float, path: str) -> None:
    if measure < schema.get(low, -math.inf):
        raise ValueError(f"{path} breaks {low} {schema[low]}")
    if measure > schema.get(high, math.inf):
        raise ValueError(f"{path} breaks {high} {schema[high]}")
