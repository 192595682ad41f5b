from typing import TypedDict

from lib.r2 import SERVICE, checked
from shimpz import Context, action


class Content(TypedDict):
    text: str


@action(description="Read an object as text.", effect="read_only")
async def run(key: str, *, ctx: Context) -> Content:
    return {"text": checked(await ctx.call_service(SERVICE, "r2.get", query={"key": key})).text()}
