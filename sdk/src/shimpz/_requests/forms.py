"""The members of each kind of request, and the answers each accepts. Copy stays a `Text` until it is sent."""

from collections.abc import Mapping
from typing import Any

from shimpz._grammar import is_id
from shimpz._requests.copy import require_copy
from shimpz.human import InputOption, InputRequest

Form = dict[str, Any]

_LENGTH_CAPS = {"text": 4096, "textarea": 16_000, "phone": 64, "password": 1024}
_OPTION_KINDS = ("select", "choice", "choices")


def authorization_form(kind: str, title: object, description: object) -> Form:
    return {
        "kind": kind,
        "title": require_copy(title, "title"),
        "description": require_copy(description, "description"),
    }


def input_form(request: InputRequest) -> Form:
    if not isinstance(request, InputRequest):
        raise TypeError("a request for input must be an InputRequest")
    if request.kind not in (*_LENGTH_CAPS, *_OPTION_KINDS):
        raise ValueError(f"an InputRequest's kind must be one of {', '.join((*_LENGTH_CAPS, *_OPTION_KINDS))}")
    if type(request.required) is not bool:
        raise ValueError("an InputRequest's required must be True or False")
    if not (is_id(request.stored_input) if request.kind == "password" else request.stored_input is None):
        raise ValueError("a password must name its stored_input, and no other kind of InputRequest may")
    form = authorization_form(f"input:{request.kind}", request.title, request.description)
    form |= {"label": require_copy(request.label, "label"), "required": request.required}
    return form | (_choosing(request) if request.kind in _OPTION_KINDS else _typing(request))


def accepts(form: Mapping[str, Any], value: Any) -> bool:
    """Whether a person could have answered `form` with `value`, which has the type that its kind calls for."""
    if "label" not in form:
        return value is True
    if "options" not in form:
        shortest = max(form["min_length"], form["required"])
        return bool(shortest <= len(value) <= form["max_length"] or not (value or form["required"]))
    offered = [option["value"] for option in form["options"]]
    if "min_selections" not in form:
        return value in offered or (value == "" and not form["required"])
    return all(item in offered for item in value) and bool(
        form["min_selections"] <= len(value) <= form["max_selections"]
    )


def _typing(request: InputRequest) -> Form:
    if request.options:
        raise ValueError(f"an InputRequest of kind {request.kind} takes no options")
    low, high = _range("length", request.min_length, request.max_length, _LENGTH_CAPS[request.kind])
    form = {"placeholder": _optional(request.placeholder, "placeholder"), "min_length": low, "max_length": high}
    return form | ({"stored_input": request.stored_input} if request.stored_input else {})


def _choosing(request: InputRequest) -> Form:
    options = [_option(option) for option in request.options]
    if not 2 <= len({option["value"] for option in options}) == len(options) <= 32:
        raise ValueError("an InputRequest needs 2 to 32 options with distinct values")
    if request.kind != "choices":
        return {"options": options}
    fewest = max(int(request.required), request.min_selections)
    low, high = _range("selections", fewest, request.max_selections, len(options))
    return {"options": options, "min_selections": low, "max_selections": high}


def _option(option: object) -> Form:
    if not isinstance(option, InputOption):
        raise ValueError("each of an InputRequest's options must be an InputOption")
    value = option.value
    if not (isinstance(value, str) and 1 <= len(value) <= 128 and value.isprintable() and value == value.strip()):
        raise ValueError("an option's value must be 1 to 128 printable characters with no space at either end")
    label = require_copy(option.label, "option label")
    return {"value": value, "label": label, "description": _optional(option.description, "option description")}


def _optional(copy: object, field: str) -> object:
    return None if copy is None else require_copy(copy, field)


def _range(name: str, low: object, high: object, cap: int) -> tuple[int, int]:
    high = cap if high is None else high
    if type(low) is not int or type(high) is not int or not 0 <= low <= high <= cap:
        raise ValueError(f"this InputRequest needs integers with 0 <= min_{name} <= max_{name} <= {cap}")
    return low, high
