from typing import TypedDict

from lib.r2 import SERVICE, checked
from shimpz import Context, action


class Page(TypedDict):
    keys: list[str]
    more: bool


@action(description="List up to 200 keys that come after a key. Give an empty one to start.", effect="read_only")
async def run(after: str, *, ctx: Context) -> Page:
    page = checked(await ctx.call_service(SERVICE, "r2.list", query={"after": after})).json()
    return {"keys": [entry["path"] for entry in page["entries"]], "more": "next" in page}
