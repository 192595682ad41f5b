"""An unmodified MCP server as a child process, spoken to over its standard streams."""

import json
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path

from relay_channel import Json, encode

PACKAGES = "/opt/shimpz/runtime/packages"
NODE = "/opt/node"
SEARCH_PATH = f"{NODE}/bin:/usr/bin"
WARM_UP = str(Path(__file__).with_name("warm_up.cjs"))
BYTECODE = "/tmp/bytecode"
MAX_OUTPUT = 16 << 20
MAX_PAGES = 100
CONSOLE_SCRIPT = f"""
import site, sys
from importlib.metadata import distribution
site.addsitedir("{PACKAGES}")
scripts = distribution(sys.argv.pop(1)).entry_points.select(group="console_scripts")
script = max(scripts, key=lambda each: (each.name == each.dist.name, "mcp" in each.name), default=None)
if script is None:
    sys.exit("the package has no console script")
sys.argv[0] = script.name
sys.exit(script.load()())
"""


class ServerError(Exception):
    """Why the server gave no answer, as the end of a sentence that starts with "The MCP server"."""


class Server:
    def __init__(self, settings: Json, environment: dict[str, str], *, noting_imports: bool) -> None:
        self.errors: deque[str] = deque(maxlen=200)
        self._count = 0
        self._room = MAX_OUTPUT
        if settings["registry"] == "npm":
            command = [_node(), "--require", WARM_UP, _program(settings["package"])]
            environment = environment | {"LD_LIBRARY_PATH": f"{NODE}/lib", "PATH": SEARCH_PATH}
        else:
            caching = ["-X", f"pycache_prefix={BYTECODE}"] if noting_imports else ["-B"]
            command = [sys.executable, "-Iu", "-X", "utf8", *caching, "-c", CONSOLE_SCRIPT, settings["package"]]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [*command, *settings["args"]], env=environment | settings["env"], stdin=pipe, stdout=pipe, stderr=pipe
        )
        self._draining = threading.Thread(target=self._drain, daemon=True)
        self._draining.start()

    def initialize(self) -> None:
        client = {"name": "postern", "version": "1"}
        self.ask("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self._write({"method": "notifications/initialized"})

    def warm_up(self) -> None:
        """A program without warm_up.cjs ignores this signal."""
        self._process.send_signal(signal.SIGURG)

    def tools(self) -> list[Json]:
        tools: list[Json] = []
        page = self.ask("tools/list", {})
        for _ in range(MAX_PAGES):
            tools += page.get("tools", [])
            if not page.get("nextCursor"):
                return tools
            page = self.ask("tools/list", {"cursor": page["nextCursor"]})
        raise ServerError(f"lists its tools on more than {MAX_PAGES} pages")

    def ask(self, method: str, params: Json) -> Json:
        self._count += 1
        self._write({"id": self._count, "method": method, "params": params})
        while True:
            message = self._read()
            if message.get("method") == "ping" and "id" in message:
                self._write({"id": message["id"], "result": {}})
            elif "method" in message and "id" in message:
                self._write({"id": message["id"], "error": {"code": -32601, "message": "Method not found"}})
            elif message.get("id") == self._count:
                if isinstance(result := message.get("result"), dict):
                    return result
                error = message.get("error")
                raise ServerError(
                    f"answered with an error: {error.get('message') if isinstance(error, dict) else error}"
                )

    def _read(self) -> Json:
        """Many servers print a greeting or a log line among their messages."""
        line = self._process.stdout.readline(self._room + 1) if self._process.stdout else b""
        self._room -= len(line)
        if self._room < 0:
            raise ServerError(f"wrote more than {MAX_OUTPUT >> 20} MiB of output")
        if not line:
            self._draining.join(1)
            raise ServerError(f"ended without answering, with exit status {self._process.wait()}")
        try:
            message = json.loads(line) if line.lstrip().startswith(b"{") else {}
        except (ValueError, RecursionError):
            return {}
        return dict(message)

    def _write(self, message: Json) -> None:
        if self._process.stdin:
            try:
                self._process.stdin.write(encode({"jsonrpc": "2.0"} | message))
                self._process.stdin.flush()
            except BrokenPipeError:
                return  # The next read says how it ended.

    def _drain(self) -> None:
        while self._process.stderr and (line := self._process.stderr.readline(1000)):
            self.errors.append(line.decode(errors="replace").rstrip())


def imported() -> list[str]:
    """The packages' modules that a server which was noting its imports has loaded."""
    root = Path(BYTECODE + PACKAGES)
    return sorted(
        str(path.relative_to(root).with_name(path.name.split(".")[0] + ".py")) for path in root.rglob("*.pyc")
    )


def _node() -> str:
    """Not looked for on the server's own PATH, which its settings may replace."""
    if program := shutil.which("node", path=SEARCH_PATH):
        return program
    raise ServerError("needs Node.js, which the sandbox's image does not have")


def _program(package: str) -> str:
    folder = Path(PACKAGES, "node_modules", package)
    programs = json.loads((folder / "package.json").read_bytes()).get("bin")
    if isinstance(programs, dict) and programs:
        programs = programs[max(programs, key=lambda name: (name == folder.name, "mcp" in name))]
    if not isinstance(programs, str):
        raise ServerError("has no program: its package.json has no bin")
    return str(folder / programs)
