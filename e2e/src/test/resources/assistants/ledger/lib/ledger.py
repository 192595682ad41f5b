import os
from typing import TypedDict

from shimpz import Context


class Said(TypedDict):
    text: str


async def send(ctx: Context, method: str, target: str) -> Said:
    headers = {"X-Operation": ctx.operation_id, "Content-Type": "application/x-www-form-urlencoded"}
    # It differs when the Action runs again after an approval, and the approved one must be what is sent.
    body = f"text={os.urandom(8).hex()}".encode() if method == "POST" else b""
    reply = await ctx.fetch(method, f"https://api.example.com{target}", headers=headers, body=body, timeout_ms=2500)
    return {"text": f"{reply.text()} {reply.headers}"}
