import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

SOURCE = Path(__file__).parents[1] / "src"
OPERATION_ID = "3b1f0c52-9d7e-4a66-8c01-5e2d7f9ab410"
MANIFEST = """\
[shimpz]
spec = 1
id = "notes"
version = "1.0.0"
name = "Notes"
summary = "Keep short notes."
description = "Counts the notes in a notebook."
creators = ["@your-handle"]
github = "https://github.com/your-handle/your-repo"
genesis = "Count before answering."

[network]
allowed_hosts = ["api.example.com"]

[stored_inputs.notes-key]
kind = "password"
label = "Notes key"
description = "Create it under Settings, then paste it here."
help_url = "https://example.com/help"
host = "api.example.com"
header = "X-Key"
routes = [{ method = "GET", path = "/books/*" }]
"""
# Four lines, so what a test adds starts at line 5.
HEADER = """\
from typing import Annotated, Literal, TypedDict
from shimpz import Context, FetchError, File, action
class Result(TypedDict):
    total: int
"""


class Project:
    """An Assistant on disk, driven through a real bridge process."""

    def __init__(self, root):
        self.root = root
        self.write("shimpz.toml", MANIFEST)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return self

    def action(self, source):
        return self.write("actions/count_notes.py", HEADER + dedent(source).lstrip("\n"))

    def body(self, statements, parameters="", declaration=""):
        """An Action that runs `statements`, with `ctx` in scope."""
        lines = "".join(f"    {line}\n" for line in dedent(statements).strip().splitlines())
        return self.action(
            f'@action(description="Count notes.", {declaration})\n'
            f"async def run(*, ctx: Context, {parameters}) -> Result:\n{lines}"
        )

    def bridge(self, command, *arguments, stdin=""):
        return subprocess.run(
            [sys.executable, "-B", "-m", "shimpz._bridge", command, str(self.root), *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(SOURCE)},
            timeout=60,
        )

    def invoke(self, *replies, action="count-notes", **members):
        invocation = {"input": {}, "stored_inputs": [], "files": {}, "operation_id": OPERATION_ID} | members
        return self.bridge("invoke", action, stdin="".join(json.dumps(line) + "\n" for line in (invocation, *replies)))

    def frames(self, *replies, **members):
        done = self.invoke(*replies, **members)
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
