"""The frames of `invoke`, round by round, and what `render` makes of each request."""

import base64
import hashlib
import json
import re
from textwrap import indent

import pytest

from .corpus import PRELUDE, assistants
from .sdks import CHECKOUT

OPERATION_ID = "3b1f0c52-9d7e-4a66-8c01-5e2d7f9ab410"
FILE_ID = "ab" * 16
COPY = 'text("Título"), text("{n} at {h}", n=integer(7, digits=2), h=domain("a.example")), text("Label")'
OPTIONS = 'options=[InputOption("é", text("First")), InputOption("b", text("Second"), text("Or this."))]'
APPROVE = 'ctx.request_approval(title=text("Go?"), description=text("On {n}.", n=dns_name("_a.b")))'
KEY = f'InputRequest("password", {COPY}, stored_input="notes-key")'
FETCH = 'await ctx.fetch("PUT", "https://api.example.com/b", headers={"A": "é"}, body="é", timeout_ms=9)'
HELD = {"stored_inputs": ["notes-key"]}


def reply(status, body=b""):
    return {"status": status, "headers": [], "body": base64.b64encode(body).decode()}


def ask(kind, more=""):
    return f'ctx.request_input(InputRequest("{kind}", {COPY}, {more}))'


def lines(*documents):
    return "".join(json.dumps(document) + "\n" for document in documents).encode()


class Operation:
    """Plays the controller for both SDKs."""

    def __init__(self, sdks, root, action="do", **members):
        self.sdks, self.command = sdks, ("invoke", root, action)
        self.invocation = {"input": {}, "stored_inputs": [], "files": {}, "operation_id": OPERATION_ID} | members

    def frame(self, *replies):
        return json.loads(self.sdks.accept(*self.command, stdin=lines(self.invocation, *replies)).splitlines()[-1])

    def answer(self, value, **changes):
        request = self.frame()["request"]
        response = {key: request[key] for key in ("kind", "ordinal", "fingerprint")} | {"value": value} | changes
        self.invocation.setdefault("responses", []).append(response)
        return request

    def failure(self):
        """The failure on which both agree. Its message is each SDK's own."""
        published, ours = (
            json.loads(done.stdout.splitlines()[-1])["failure"] | {"message": ""}
            for done in self.sdks.run(*self.command, stdin=lines(self.invocation, reply(200)))
        )
        assert ours == published
        return ours["error_type"]

    def refused(self):
        return self.sdks.refuse(*self.command, stdin=lines(self.invocation))[1].stderr


@pytest.fixture
def operation(sdks, project):
    def start(*statements, authorization="approval", parameters="", **members):
        kinds = [f"input:{kind}" for kind in ("text", "textarea", "phone", "password", "select", "choice", "choices")]
        body = "\n".join([*statements[:-1], f'return {{"answer": repr({statements[-1]})}}'])
        source = (
            f'@action(description="Do it.", stored_inputs=["notes-key"], human_requests={[authorization, *kinds]})\n'
            f'async def run(*, ctx: Context, {parameters}) -> TypedDict("Out", {{"answer": str}}):\n'
        )
        return Operation(sdks, project.write("actions/do.py", PRELUDE + source + indent(body, "    ")).root, **members)

    return start


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        (ask("text", 'text("Hint"), min_length=2, max_length=3'), "añ"),
        (ask("textarea", "required=False"), ""),
        (ask("phone"), "+1 555 0100"),
        (ask("select", OPTIONS), "é"),
        (ask("choice", f"required=False, {OPTIONS}"), ""),
        (ask("choices", OPTIONS), ["b", "é"]),
        (ask("choices", f"required=False, max_selections=1, {OPTIONS}"), []),
    ],
)
def test_input_is_asked_rendered_and_replayed(sdks, project, operation, statement, answer):
    run = operation(statement)
    rendered = json.loads(sdks.accept("render", project.root, stdin=lines({"request": run.answer(answer)})))
    assert (rendered["title"], rendered["description"]) == ("Título", "7 at a.example")
    assert run.frame()["result"] == {"answer": repr(answer)}


@pytest.mark.parametrize("kind", ["approval", "auth:password", "auth:totp", "auth:passkey"])
def test_authorization_is_asked_rendered_and_replayed(sdks, project, operation, kind):
    call = APPROVE if kind == "approval" else APPROVE.replace("approval(", f'auth("{kind[5:]}", ')
    run = operation(call, authorization=kind)
    rendered = json.loads(sdks.accept("render", project.root, stdin=lines({"request": run.answer(True)})))
    assert (rendered["kind"], rendered["description"]) == (kind, "On _a.b.")
    assert run.frame()["result"] == {"answer": "None"}


def test_stored_input_uses_up_no_ordinal(operation):
    run = operation(ask("text"), f"ctx.request_stored_inputs({KEY})", APPROVE, f"(({FETCH}).json(), ctx.operation_id)")
    run.answer("a")
    assert run.frame()["request"].items() >= {"ordinal": 1, "stored_input": "notes-key"}.items()
    run.invocation |= HELD
    assert run.answer(True)["ordinal"] == 1
    assert run.frame(reply(404, b"[1]"))["result"] == {"answer": repr(([1], OPERATION_ID))}


@pytest.mark.parametrize(
    ("statements", "answers", "error"),
    [
        ([APPROVE.replace("approval(", 'auth("totp", ')], [], "ValueError"),
        ([FETCH, APPROVE], [], "ValueError"),
        ([APPROVE, APPROVE], [True], "ValueError"),
        ([f"for _ in range(9): {ask('text')}", "0"], ["a"] * 8, "ValueError"),
        ([ask("text")], [""], "ValueError"),
        ([ask("select", OPTIONS)], ["other"], "ValueError"),
        ([ask("choices", OPTIONS)], [[]], "ValueError"),
        ([ask("phone", "max_length=65")], [], "ValueError"),
        ([ask("text", OPTIONS)], [], "ValueError"),
        ([ask("select")], [], "ValueError"),
        ([ask("password")], [], "ValueError"),
        ([ask("text", 'placeholder="plain"')], [], "TypeError"),
        ([APPROVE.replace('text("Go?")', 'Text("Unreviewed")')], [], "ValueError"),
        ([APPROVE.replace('text("Go?")', 'Text("Do it.")')], [], "ValueError"),
        ([APPROVE.replace("_a.b", "*.b")], [], "ValueError"),
        ([APPROVE.replace('"_a.b"', "1")], [], "TypeError"),
        (['text("{n}", n=identifier(b"a", max_length=1), max_length=80)'], [], "TypeError"),
        (["return {'answer': None}", "0"], [], "ValueError"),
        (["ctx.request_input(None)"], [], "TypeError"),
        (["ctx.request_stored_inputs()"], [], "TypeError"),
        ([f"ctx.request_stored_inputs({KEY}, {KEY})"], [], "ValueError"),
        (['ctx.reject_stored_input("notes-key")'], [], "ValueError"),
    ],
)
def test_misuse_is_the_same_failure(operation, statements, answers, error):
    run = operation(*statements)
    for answer in answers:
        run.answer(answer)
    assert run.failure() == error


def test_response_to_another_request_is_a_failure(operation):
    run = operation(APPROVE)
    run.answer(True, fingerprint="0" * 64)
    assert run.failure() == "ValueError"
    assert operation("0", responses=run.invocation["responses"]).failure() == "ValueError"


@pytest.mark.parametrize("changes", [{"ordinal": 1}, {"kind": "auth:totp"}, {"fingerprint": "0"}, {"more": 1}])
def test_malformed_response_is_refused(operation, changes):
    run = operation(APPROVE)
    run.answer(True, **changes)
    assert re.search("each response|does not declare", run.refused())


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        ("int", 1.0, 1.5),
        ("float", 1, True),
        ("str", "", None),
        ("Annotated[str, {'maxLength': 1}]", "\U0001f600", "ab"),
        ("Annotated[str, {'pattern': r'^\\d$'}]", "1", "1\n"),
        ("Annotated[list[int], {'uniqueItems': True}]", [1, 1.0], [1, 1]),
        ("Result", {"total": 1}, {"total": 1, "more": 1}),
    ],
)
def test_value_is_checked_and_not_converted(operation, hint, good, bad):
    run = operation("value", parameters=f"value: {hint}", input={"value": good})
    assert run.frame()["result"] == {"answer": repr(good)}
    run.invocation["input"] = {"value": bad}
    assert "input.value" in run.refused()


def test_exit_in_the_body_aborts(operation):
    assert operation("raise SystemExit(0)", "0").refused() == "shimpz: aborted\n"


def attach(run, content, state, **changes):
    entry = {"name": "scan é.pdf", "media_type": "application/pdf", "size": len(content)}
    delivery = {"base64": base64.b64encode(content).decode()} if state == "delivered" else {}
    entry |= {"sha256": hashlib.sha256(content).hexdigest(), "content": {"type": state} | delivery} | changes
    run.invocation |= {"input": {"scan": FILE_ID}, "files": {FILE_ID: entry}}


def test_largest_file_is_delivered_after_approval(operation):
    run = operation(APPROVE, "(scan, scan.name, scan.delivered, scan.read()[-2:])", parameters="scan: File")
    content = bytes(range(256)) * 32_768
    attach(run, content, "withheld")
    run.answer(True)
    attach(run, content, "delivered")
    assert run.frame()["result"]["answer"].endswith(r"'scan é.pdf', True, b'\xfe\xff')")


def test_file_comes_only_with_its_approval_and_intact(operation):
    run = operation(APPROVE, "0", parameters="scan: File")
    attach(run, b"abc", "delivered")
    assert "if and only if" in run.refused()
    attach(run, b"abc", "withheld")
    run.answer(True)
    assert "if and only if" in run.refused()
    attach(run, b"abc", "delivered", sha256="0" * 64)
    assert "sha256" in run.refused()
    attach(run, b"abc", "delivered")
    early = operation("scan.read()", APPROVE, parameters="scan: File", **run.invocation)
    assert early.failure() == "shimpz.file.FileContentWithheldError"


def test_signals_pass_through_a_context_manager(sdks, project):
    (messenger,) = (assistant for assistant in assistants("accepted") if "messenger" in assistant.name)
    run = Operation(sdks, messenger.write(project), input={"to": "1555", "place": {"latitude": 1, "contact": "a@b"}})
    run.answer(True)
    assert run.frame()["request"]["max_length"] == 512
    run.invocation |= HELD
    assert run.frame(reply(201))["result"] == {"total": 201}
    assert run.frame(reply(401)) == {"type": "stored_input_rejected", "stored_input": "notes-key"}


def test_github_example_asks_for_its_token_and_uses_it(sdks):
    issue = {"owner": "acme", "repo": "rocket", "title": "Été", "body": ""}
    run = Operation(sdks, CHECKOUT / "examples/github", "create-issue", input=issue)
    assert run.frame()["request"]["stored_input"] == "github-token"
    run.invocation["stored_inputs"] = ["github-token"]
    assert run.frame(reply(201, b'{"number":7,"html_url":"u"}'))["result"] == {"number": 7, "url": "u"}


@pytest.mark.parametrize(
    "changes",
    [
        {"ordinal": 1},
        {"title": "Go?"},
        {"title": {"message": "0" * 64, "params": {}}},
        {"title": {"message": hashlib.sha256(b"Go?").hexdigest(), "params": {"n": 1}}},
        {"title": {"message": hashlib.sha256(b"Do it.").hexdigest(), "params": {}}},
    ],
)
def test_altered_request_is_not_rendered(sdks, project, operation, changes):
    request = operation(APPROVE).answer(True) | changes
    if "title" in changes:
        del request["fingerprint"]
        preimage = json.dumps(request, separators=(",", ":"), sort_keys=True)
        request["fingerprint"] = hashlib.sha256(preimage.encode()).hexdigest()
    sdks.refuse("render", project.root, stdin=lines({"request": request}))
