"""Runs one Action. What goes wrong before its body is raised; from then on it is a failure frame."""

from functools import partial
from pathlib import Path
from typing import Any, TextIO

from shimpz._json import document, wire
from shimpz._loader import LoadedAction, isolated, load_actions
from shimpz._requests.transcript import RunEnded, Transcript
from shimpz._runtime.files import read_file
from shimpz._runtime.invocation import Invocation, read_invocation
from shimpz._runtime.runner import Runner, choose_runner
from shimpz._schema.annotations import Signature
from shimpz._schema.values import checked
from shimpz.context import Context
from shimpz.fetch import ProviderChannel


def invoke(root: Path, action_id: str, stdin: TextIO, stdout: TextIO) -> str:
    """The terminal frame. The manifest and the source rules were checked at build time and are not checked again."""
    with isolated():
        return perform(load_actions(root).get(action_id), choose_runner(root), stdin, stdout)


def perform(action: LoadedAction | None, run: Runner, stdin: TextIO, stdout: TextIO) -> str:
    """Waits for the invocation, and returns the terminal frame."""
    if action is None:
        raise ValueError("this Assistant has no such Action; an id is a file name in actions/ with - for _")
    signature = action.signature()
    invocation = read_invocation(stdin)
    if not set(invocation.stored_inputs).issubset(action.metadata.stored_inputs):
        raise ValueError("the invocation holds a Stored Input that the Action does not declare")
    if any(response["kind"] not in action.metadata.human_requests for response in invocation.responses):
        raise ValueError("the invocation answers a kind of request that the Action does not declare")
    transcript = Transcript(
        action.metadata, invocation.responses, invocation.stored_inputs, partial(_catalog, action.root)
    )
    context = Context(transcript, operation_id=invocation.operation_id, channel=ProviderChannel(stdin, stdout))
    arguments = _arguments(signature, invocation, transcript) | ({"ctx": context} if signature.takes_context else {})
    try:
        result = run(action.run(**arguments))
        transcript.finish()
        return document({"type": "result", "result": checked(signature.output_schema, result, "result")})
    except RunEnded as ended:
        return wire(ended.frame)
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:
        from shimpz._runtime.failure import describe

        failure = describe(error, context._secrets, withhold=bool(invocation.files))
        return wire({"type": "failure", "failure": failure})


def _arguments(signature: Signature, invocation: Invocation, transcript: Transcript) -> dict[str, Any]:
    arguments: dict[str, Any] = checked(signature.input_schema, invocation.input, "input")
    if invocation.files.keys() != {arguments[name] for name in signature.files}:
        raise ValueError("the invocation's files must be exactly the one that the input names")
    for name in signature.files:
        arguments[name] = read_file(arguments[name], invocation.files[arguments[name]], lambda: transcript.authorized)
        if arguments[name].delivered != invocation.authorized:
            raise ValueError("a file must be delivered if and only if the responses hold the Action's authorization")
    return arguments


def _catalog(root: Path) -> dict[str, dict[str, Any]]:
    """Parsing every file is slow, so only a run that ends in a request does it."""
    from shimpz._catalog.extraction import extract_catalog
    from shimpz._manifest import Manifest

    return extract_catalog(root, Manifest.read(root)).by_id()
