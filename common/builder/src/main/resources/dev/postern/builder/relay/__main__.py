"""Lets an unmodified program make HTTPS requests in a sandbox that has only loopback, as ordinary provider calls.

It holds no credential, and nothing outside the sandbox trusts it. The program is either an MCP server, or the
command in the arguments, which runs a Python Action.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from relay_channel import Channel, Json, encode
from relay_network import PLACEHOLDER, listen
from relay_server import Server, ServerError, imported

HERE = Path(__file__).parent
MAX_LINE = 524_288
TRUST = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")
ENVIRONMENT = {
    **os.environ,
    **dict.fromkeys(TRUST, str(HERE / "authority.pem")),
    "HOME": "/tmp",
    "AWS_ACCESS_KEY_ID": PLACEHOLDER,
    "AWS_SECRET_ACCESS_KEY": PLACEHOLDER,
    # AWS's SDKs would otherwise frame a body in chunks that only their own signature describes.
    "AWS_REQUEST_CHECKSUM_CALCULATION": "when_required",
}


def run_action(channel: Channel, command: list[str]) -> int:
    """Passes the Action's own frames on, so that `ctx.fetch` works beside its other clients."""
    action = subprocess.Popen(command, env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    answer = channel.begin()
    while action.stdin and action.stdout:
        action.stdin.write(answer)
        action.stdin.flush()
        if not (line := action.stdout.readline(MAX_LINE + 1)):
            break
        answer = b""
        if line.startswith(b'{"type":"fetch"'):
            answer = channel.exchange(line)
        else:
            channel.send(line)
    return action.wait()


def list_tools(settings: Json) -> Json:
    server = None
    try:
        server = Server(settings, ENVIRONMENT, noting_imports=True)
        server.initialize()
        return {"tools": server.tools(), "imported": imported()}
    except ServerError as error:
        return {"fault": str(error), "errors": list(server.errors)[-20:] if server else []}


def call_tool(channel: Channel, settings: Json) -> Json:
    """The server is ready before the call arrives, which may be minutes later."""
    server = None
    call: Json = {}
    try:
        try:
            server = Server(settings, ENVIRONMENT, noting_imports=False)
            server.initialize()
            if not channel.has_call():
                server.warm_up()
        finally:
            call = json.loads(channel.begin())
        result = server.ask("tools/call", {"name": call["tool"], "arguments": call["arguments"]})
        if result.get("content"):
            result.pop("structuredContent", None)
        if len(encode(result)) > MAX_LINE - 1024:
            raise ServerError("gave a result of more than 511 KiB; ask it for less")
    except ServerError as error:
        result = {"fault": str(error)[:2000]}
    for line in list(server.errors) if server and call["trace"] else []:
        channel.send(encode({"type": "stderr", "text": line}))
    return {"type": "result", "result": result}


def main() -> int:
    settings = json.loads((HERE / "settings.json").read_bytes())
    channel = Channel()
    listen(channel, settings, str(HERE / "identity.pem"))
    if "server" not in settings:
        return run_action(channel, sys.argv[1:])
    ending = list_tools(settings["server"]) if sys.argv[1:] == ["list"] else call_tool(channel, settings["server"])
    channel.send(encode(ending), last=True)
    return 0


# No thread of the relay, and no child, may hold up the end.
os._exit(main())
