from typing import TypedDict

from lib.r2 import SERVICE, checked
from shimpz import Context, action


class Stored(TypedDict):
    key: str


@action(description="Store a text under a file name.", effect="mutating")
async def run(name: str, text: str, *, ctx: Context) -> Stored:
    headers = {"X-R2-Filename": name, "Content-Type": "application/octet-stream"}
    return {"key": checked(await ctx.call_service(SERVICE, "r2.upload", headers=headers, body=text)).json()["key"]}
