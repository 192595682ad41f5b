"""Drives the official Python MCP client: client.py URL MODE, with the token in POSTERN_TOKEN.

Without a token it signs in with OAuth: it prints {"authorize": URL}, and reads where the browser came back to.
It prints a line with what it was offered, and then a result for each {"name", "arguments"} line that it reads.
"""

import asyncio
import json
import os
import sys
from urllib.parse import parse_qsl, urlsplit

from mcp import Client, MCPError
from mcp.client.auth import OAuthClientProvider
from mcp.client.oauth import BearerAuth
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata


def emit(document):
    print(json.dumps(document), flush=True)


def wire(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


class Memory:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


async def show(address):
    emit({"authorize": address})


async def come_back():
    return AuthorizationCodeResult(**dict(parse_qsl(urlsplit(await asyncio.to_thread(input)).query)))


def auth_for(url):
    if token := os.environ["POSTERN_TOKEN"]:
        return BearerAuth(token)
    metadata = OAuthClientMetadata(client_name="Python client", redirect_uris=[os.environ["REDIRECT_URI"]])
    return OAuthClientProvider(url, metadata, Memory(), show, come_back)


async def main(url, mode):
    async with Client(url, mode=mode, auth=auth_for(url)) as client:
        tools = wire(await client.list_tools())["tools"]
        emit({"revision": client.protocol_version, "instructions": client.instructions, "tools": tools})
        while line := await asyncio.to_thread(sys.stdin.readline):
            try:
                emit(wire(await client.call_tool(**json.loads(line))))
            except MCPError as error:
                emit({"code": error.code})


asyncio.run(main(*sys.argv[1:]))
